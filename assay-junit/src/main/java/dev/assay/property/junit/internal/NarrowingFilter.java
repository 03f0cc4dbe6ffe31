package dev.assay.property.junit.internal;

import dev.assay.gen.internal.derivation.TypeUse;
import dev.assay.gen.internal.derivation.ValidationConstraints.Limit;
import dev.assay.property.junit.Arbitrary;
import dev.assay.property.junit.Size;
import dev.assay.property.junit.StringLength;
import dev.assay.property.junit.UniqueElements;
import java.lang.annotation.Annotation;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.HashSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An annotation as a filter, for a provider that ends in a step such as {@code map} and so has no bounds left to set. */
final class NarrowingFilter {
    private NarrowingFilter() {}

    /** Null if the annotation does not fit the type, or cannot be a filter. */
    static @Nullable Arbitrary<?> apply(Arbitrary<?> arbitrary, TypeUse type, Annotation annotation) {
        Predicate<Object> test = testFor(type, annotation);
        return test == null ? null : arbitrary.filter(value -> value == null || test.test(value));
    }

    private static @Nullable Predicate<Object> testFor(TypeUse type, Annotation annotation) {
        boolean isText = CharSequence.class.isAssignableFrom(type.raw());
        boolean isCollection = Collection.class.isAssignableFrom(type.raw());
        if (annotation instanceof StringLength length && isText) {
            return hasSize(length.value(), length.min(), length.max());
        }
        if (annotation instanceof Size size && (isText || isCollection)) {
            return hasSize(size.value(), size.min(), size.max());
        }
        if (annotation instanceof UniqueElements && isCollection) {
            return all -> new HashSet<>((Collection<?>) all).size() == ((Collection<?>) all).size();
        }
        return Stream.of(-1, 1)
                .filter(side -> Number.class.isAssignableFrom(type.boxed()))
                .flatMap(side -> Narrowing.limit(annotation, side).map(limit -> isWithin(limit, side)).stream())
                .reduce(Predicate::and)
                .orElse(null);
    }

    /** In these annotations, 0 is a bound that was not set. */
    private static Predicate<Object> hasSize(int exact, int min, int max) {
        return value -> {
            int size = value instanceof Collection<?> all
                    ? all.size()
                    : value.toString().length();
            return exact != 0 ? size == exact : size >= min && (max == 0 || size <= max);
        };
    }

    private static Predicate<Object> isWithin(Limit limit, int side) {
        return number -> {
            int room = Double.isFinite(((Number) number).doubleValue())
                    ? side * limit.value().compareTo(new BigDecimal(number.toString()))
                    : -1;
            return room > 0 || (room == 0 && limit.included());
        };
    }
}
