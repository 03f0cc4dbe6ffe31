package dev.assay.fuzz.internal;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads annotations by name, since those of Jazzer and Jupiter are on the user's class path and not on Assay's. */
final class NamedAnnotations {
    private NamedAnnotations() {}

    /** Whether it is there itself, or on one of the element's annotations, however far down. */
    static boolean isOn(AnnotatedElement element, String name) {
        return isOn(element, name, new HashSet<>());
    }

    /** Those of this name, however often it is repeated, and those on the element's other annotations. */
    static List<Annotation> on(AnnotatedElement element, String name) {
        return Stream.of(element.getAnnotations())
                .flatMap(each -> Stream.concat(
                        Stream.of(each), Stream.of(each.annotationType().getAnnotations())))
                .flatMap(each -> find(each, "value").orElse(each) instanceof Annotation[] repeated
                        ? Stream.of(repeated)
                        : Stream.of(each))
                .filter(each -> each.annotationType().getName().equals(name))
                .toList();
    }

    static Object attribute(Annotation annotation, String name) {
        return find(annotation, name).orElseThrow();
    }

    /** The result of a public method with no parameters. */
    static Optional<Object> find(Object holder, String name) {
        try {
            Method method = holder.getClass().getMethod(name);
            method.trySetAccessible();
            return Optional.ofNullable(method.invoke(holder));
        } catch (ReflectiveOperationException e) {
            return Optional.empty();
        }
    }

    private static boolean isOn(AnnotatedElement element, String name, Set<Class<?>> seen) {
        return Stream.of(element.getAnnotations())
                .map(Annotation::annotationType)
                .anyMatch(type -> type.getName().equals(name) || (seen.add(type) && isOn(type, name, seen)));
    }
}
