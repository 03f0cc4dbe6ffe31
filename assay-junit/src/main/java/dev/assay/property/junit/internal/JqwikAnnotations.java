package dev.assay.property.junit.internal;

import dev.assay.gen.internal.derivation.TypeUse;
import dev.assay.internal.settings.UsageException;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Refuses the annotations of jqwik that a move has left behind, since Assay would run as if they were not there. */
final class JqwikAnnotations {
    private JqwikAnnotations() {}

    /** Looks at its supertypes too. A property that is still jqwik's may stay, and then so may jqwik's providers. */
    static void refuseIn(Class<?> type) {
        refuse(type.getSimpleName(), type);
        for (Field field : type.getDeclaredFields()) {
            refuse(type.getSimpleName() + "." + field.getName(), field);
        }
        boolean isShared = Stream.of(type.getDeclaredMethods()).anyMatch(JqwikAnnotations::isRunByJqwik);
        for (Method method : type.getDeclaredMethods()) {
            if (!isRunByJqwik(method) && !(isShared && has(method, "Provide"))) {
                refuse(type.getSimpleName() + "." + method.getName(), method);
            }
        }
        Stream.concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()))
                .filter(parent -> !TypeUse.isOfJdk(parent))
                .forEach(JqwikAnnotations::refuseIn);
    }

    static void refuseOn(TypeUse type) {
        refuse("", type.annotations());
        type.arguments().forEach(JqwikAnnotations::refuseOn);
    }

    private static boolean isRunByJqwik(Method method) {
        return (has(method, "Property") || has(method, "Example")) && !new PropertyMethods().includes(method);
    }

    private static boolean has(Method method, String name) {
        return namesIn(List.of(method.getAnnotations()), new HashSet<>()).anyMatch(name::equals);
    }

    private static void refuse(String place, AnnotatedElement element) {
        refuse(place, List.of(element.getAnnotations()));
    }

    private static void refuse(String place, List<Annotation> annotations) {
        namesIn(annotations, new HashSet<>()).findFirst().ifPresent(name -> {
            throw new UsageException(
                    place,
                    "@" + name + " is jqwik's, and Assay does not read it. See docs/moving.md for what replaces it.");
        });
    }

    /** Those that a user's own annotations are composed of count too. */
    private static Stream<String> namesIn(List<Annotation> annotations, Set<Class<?>> seen) {
        return annotations.stream()
                .map(Annotation::annotationType)
                .filter(seen::add)
                .flatMap(kind -> kind.getName().startsWith("net.jqwik.")
                        ? Stream.of(kind.getSimpleName())
                        : namesIn(List.of(kind.getAnnotations()), seen));
    }
}
