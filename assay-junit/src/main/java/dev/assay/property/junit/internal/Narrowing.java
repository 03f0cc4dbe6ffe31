package dev.assay.property.junit.internal;

import dev.assay.gen.internal.derivation.TypeUse;
import dev.assay.gen.internal.derivation.ValidationConstraints;
import dev.assay.gen.internal.derivation.ValidationConstraints.Limit;
import dev.assay.internal.settings.UsageException;
import dev.assay.property.junit.Arbitrary;
import dev.assay.property.junit.BigRange;
import dev.assay.property.junit.CharRange;
import dev.assay.property.junit.CharacterArbitrary;
import dev.assay.property.junit.Chars;
import dev.assay.property.junit.DoubleRange;
import dev.assay.property.junit.ForAll;
import dev.assay.property.junit.From;
import dev.assay.property.junit.IntRange;
import dev.assay.property.junit.LongRange;
import dev.assay.property.junit.NotBlank;
import dev.assay.property.junit.NumberArbitrary;
import dev.assay.property.junit.Scale;
import dev.assay.property.junit.SizableArbitrary;
import dev.assay.property.junit.Size;
import dev.assay.property.junit.StringArbitrary;
import dev.assay.property.junit.StringLength;
import dev.assay.property.junit.UniqueElements;
import dev.assay.property.junit.Whitespace;
import dev.assay.property.junit.WithNull;
import java.lang.annotation.Annotation;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The annotations on one use of a type, with those that they are composed of, and what they do to its values. */
final class Narrowing {
    private final TypeUse type;
    private final List<Annotation> all;

    Narrowing(TypeUse type) {
        this.type = type;
        this.all = type.annotations().stream()
                .flatMap(annotation -> expanded(annotation, new HashSet<>()))
                .toList();
    }

    boolean isEmpty() {
        return all.isEmpty();
    }

    TypeUse typeWithout() {
        return new TypeUse(
                type.raw(),
                type.arguments(),
                type.annotations().stream()
                        .filter(annotation ->
                                expanded(annotation, new HashSet<>()).findAny().isEmpty())
                        .toList());
    }

    Optional<String> provider() {
        return Stream.concat(
                        each(ForAll.class).map(ForAll::value), each(From.class).map(From::value))
                .filter(name -> !name.isEmpty())
                .findFirst();
    }

    /** Refuses an annotation that would do nothing, since the test would then run on values that it rules out. */
    Arbitrary<?> applyTo(Arbitrary<?> start) {
        Arbitrary<?> arbitrary = start;
        for (Annotation annotation : all) {
            if (!(annotation instanceof ForAll
                    || annotation instanceof From
                    || annotation instanceof NotBlank
                    || annotation instanceof WithNull)) {
                Arbitrary<?> narrowed = narrowed(arbitrary, annotation);
                arbitrary = orRefuse(
                        narrowed == null ? NarrowingFilter.apply(arbitrary, type, annotation) : narrowed, annotation);
            }
        }
        for (NotBlank notBlank : each(NotBlank.class).toList()) {
            arbitrary = orRefuse(
                    CharSequence.class.isAssignableFrom(type.raw())
                            ? arbitrary.filter(
                                    text -> !String.valueOf(text).trim().isBlank())
                            : null,
                    notBlank);
        }
        for (WithNull nulls : each(WithNull.class).toList()) {
            arbitrary = orRefuse(type.raw().isPrimitive() ? null : arbitrary.injectNull(nulls.value()), nulls);
        }
        return arbitrary;
    }

    private @Nullable Arbitrary<?> narrowed(Arbitrary<?> arbitrary, Annotation annotation) {
        if (arbitrary instanceof NumberArbitrary<?> numbers) {
            return ofNumbers(numbers, annotation);
        }
        if (arbitrary instanceof SizableArbitrary<?, ?> collections) {
            return annotation instanceof Size size
                    ? sized(
                            collections,
                            size.value(),
                            size.min(),
                            size.max(),
                            SizableArbitrary::ofMinSize,
                            SizableArbitrary::ofMaxSize)
                    : annotation instanceof UniqueElements ? collections.uniqueElements() : null;
        }
        if (arbitrary instanceof StringArbitrary strings) {
            return ofStrings(strings, annotation);
        }
        return arbitrary instanceof CharacterArbitrary chars ? ofCharacters(chars, annotation) : null;
    }

    private static @Nullable Arbitrary<?> ofStrings(StringArbitrary strings, Annotation annotation) {
        if (annotation instanceof StringLength length) {
            return ofLength(strings, length.value(), length.min(), length.max());
        }
        if (annotation instanceof Size size) {
            return ofLength(strings, size.value(), size.min(), size.max());
        }
        if (annotation instanceof CharRange range) {
            return strings.withCharRange(range.from(), range.to());
        }
        if (annotation instanceof Chars listed) {
            return strings.withChars(listed.value());
        }
        return annotation instanceof Whitespace ? strings.whitespace() : null;
    }

    private static @Nullable Arbitrary<?> ofCharacters(CharacterArbitrary chars, Annotation annotation) {
        if (annotation instanceof CharRange range) {
            return chars.range(range.from(), range.to());
        }
        if (annotation instanceof Chars listed) {
            return chars.with(listed.value());
        }
        return annotation instanceof Whitespace ? chars.whitespace() : null;
    }

    private @Nullable Arbitrary<?> ofNumbers(NumberArbitrary<?> numbers, Annotation annotation) {
        if (annotation instanceof Scale scale) {
            boolean isFraction =
                    List.of(Double.class, Float.class, BigDecimal.class).contains(type.boxed());
            return isFraction ? numbers.ofScale(scale.value()) : null;
        }
        if (!(annotation instanceof BigRange) && limit(annotation, 1).isEmpty()) {
            return null;
        }
        NumberArbitrary<?> above = tightest(-1)
                .<NumberArbitrary<?>>map(
                        low -> low.included() ? numbers.greaterOrEqual(low.value()) : numbers.greaterThan(low.value()))
                .orElse(numbers);
        return tightest(1)
                .<NumberArbitrary<?>>map(
                        high -> high.included() ? above.lessOrEqual(high.value()) : above.lessThan(high.value()))
                .orElse(above);
    }

    private Optional<Limit> tightest(int side) {
        return Limit.tightest(all.stream().flatMap(annotation -> limit(annotation, side).stream()), side);
    }

    /** The side is -1 for the lower bound, and 1 for the upper. */
    static Optional<Limit> limit(Annotation annotation, int side) {
        if (Stream.of(IntRange.class, LongRange.class, DoubleRange.class, BigRange.class)
                .noneMatch(range -> range.isInstance(annotation))) {
            return Optional.empty();
        }
        String name = side < 0 ? "min" : "max";
        boolean included = annotation instanceof IntRange
                || annotation instanceof LongRange
                || (boolean) ValidationConstraints.member(annotation, name + "Included");
        return Optional.of(ValidationConstraints.member(annotation, name).toString())
                .filter(written -> !written.isEmpty())
                .map(written -> new Limit(new BigDecimal(written), included));
    }

    private static StringArbitrary ofLength(StringArbitrary strings, int exact, int min, int max) {
        return sized(strings, exact, min, max, StringArbitrary::ofMinLength, StringArbitrary::ofMaxLength);
    }

    /** In these annotations, 0 is a bound that was not set. */
    private static <A> A sized(
            A start, int exact, int min, int max, BiFunction<A, Integer, A> from, BiFunction<A, Integer, A> upTo) {
        int least = exact != 0 ? exact : min;
        int most = exact != 0 ? exact : max;
        A above = least == 0 ? start : from.apply(start, least);
        return most == 0 ? above : upTo.apply(above, most);
    }

    private Arbitrary<?> orRefuse(@Nullable Arbitrary<?> narrowed, Annotation annotation) {
        if (narrowed == null) {
            Annotation written = type.annotations().stream()
                    .filter(each -> expanded(each, new HashSet<>()).anyMatch(annotation::equals))
                    .findFirst()
                    .orElse(annotation);
            throw new UsageException("@" + written.annotationType().getSimpleName() + " cannot narrow this "
                    + type.raw().getSimpleName());
        }
        return narrowed;
    }

    private <A extends Annotation> Stream<A> each(Class<A> kind) {
        return all.stream().filter(kind::isInstance).map(kind::cast);
    }

    /** Assay's own annotations that say something themselves. The others stand for those that they carry. */
    private static Stream<Annotation> expanded(Annotation annotation, Set<Class<?>> seen) {
        if (annotation instanceof Chars.List repeats) {
            return Stream.of(repeats.value());
        }
        if (annotation instanceof CharRange.List repeats) {
            return Stream.of(repeats.value());
        }
        Class<? extends Annotation> kind = annotation.annotationType();
        List<Annotation> parts = seen.add(kind)
                ? Stream.of(kind.getAnnotations())
                        .flatMap(part -> expanded(part, new HashSet<>(seen)))
                        .toList()
                : List.of();
        return parts.isEmpty() && kind.getPackage().equals(ForAll.class.getPackage())
                ? Stream.of(annotation)
                : parts.stream();
    }
}
