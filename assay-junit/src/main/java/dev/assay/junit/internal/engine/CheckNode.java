package dev.assay.junit.internal.engine;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Tag;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.ClassSupport;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestTag;
import org.junit.platform.engine.support.descriptor.AbstractTestDescriptor;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;

/** A class with check methods in it, or one of those methods. */
final class CheckNode extends AbstractTestDescriptor {
    static final String CLASS = "class";
    static final String METHOD = "method";

    /** A test class after those that it is nested in, and perhaps one of its methods. */
    record Place(List<Class<?>> classes, @Nullable Method method) implements DiscoverySelector {
        Class<?> testClass() {
            return classes.get(classes.size() - 1);
        }

        AnnotatedElement element() {
            return method == null ? testClass() : method;
        }

        /** The same for a method that a subclass inherits, and different for overloads. */
        String id() {
            return method == null
                    ? testClass().getName()
                    : method.getName() + "(" + ClassSupport.nullSafeToString(method.getParameterTypes()) + ")";
        }
    }

    final Place place;

    CheckNode(TestDescriptor parent, Place place) {
        super(
                parent.getUniqueId().append(place.method() == null ? CLASS : METHOD, place.id()),
                AnnotationSupport.findAnnotation(place.element(), DisplayName.class)
                        .map(DisplayName::value)
                        .orElse(plainName(place)),
                place.method() == null
                        ? ClassSource.from(place.testClass())
                        : MethodSource.from(place.testClass(), place.method()));
        this.place = place;
    }

    @Override
    public Type getType() {
        return place.method() == null ? Type.CONTAINER : Type.TEST;
    }

    @Override
    public String getLegacyReportingName() {
        return place.method() == null ? place.id() : plainName(place);
    }

    @Override
    public Set<TestTag> getTags() {
        Stream<String> written = Stream.concat(place.classes().stream(), Stream.ofNullable(place.method()))
                .flatMap(element -> AnnotationSupport.findRepeatableAnnotations(element, Tag.class).stream())
                .map(Tag::value);
        return Stream.concat(written, isTest() ? Stream.of("assay") : Stream.empty())
                .filter(TestTag::isValid)
                .map(TestTag::create)
                .collect(Collectors.toSet());
    }

    /** Nothing for a class. */
    Optional<CheckMethodKind> kind() {
        return Optional.ofNullable(place.method()).flatMap(CheckMethodKind::of);
    }

    Optional<String> whyDisabled() {
        return AnnotationSupport.findAnnotation(place.element(), Disabled.class)
                .map(disabled -> disabled.value().isEmpty() ? "it is @Disabled" : disabled.value())
                .or(() -> kind().flatMap(kind -> kind.whySkipped(place.testClass(), requireNonNull(place.method()))));
    }

    private static String plainName(Place place) {
        return place.method() == null
                ? place.testClass().getSimpleName()
                : place.method().getName();
    }
}
