package dev.assay.bench.internal.fork;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads JMH's annotations by name, so that any version of it will do and Assay depends on none. */
final class JmhAnnotations {
    private JmhAnnotations() {}

    static boolean has(AnnotatedElement element, String name) {
        return find(element, name).isPresent();
    }

    /** The annotation's {@code value}, if it is there. */
    static Optional<Object> value(AnnotatedElement element, String name) {
        return find(element, name).map(annotation -> {
            try {
                return annotation.annotationType().getMethod("value").invoke(annotation);
            } catch (ReflectiveOperationException e) {
                throw new LinkageError("JMH's @" + name + " has no value", e);
            }
        });
    }

    /** Those of superclasses first, and then by name, since reflection promises no order. */
    static List<Method> methodsOf(Class<?> type) {
        return lineage(type)
                .flatMap(each -> Arrays.stream(each.getDeclaredMethods()).sorted(Comparator.comparing(Method::getName)))
                .filter(method -> !method.isSynthetic())
                .toList();
    }

    static List<Field> fieldsOf(Class<?> type) {
        return lineage(type)
                .flatMap(each -> Arrays.stream(each.getDeclaredFields()))
                .toList();
    }

    private static Stream<Class<?>> lineage(Class<?> type) {
        Class<?> parent = type.getSuperclass();
        return parent == null ? Stream.empty() : Stream.concat(lineage(parent), Stream.of(type));
    }

    private static Optional<Annotation> find(AnnotatedElement element, String name) {
        return Arrays.stream(element.getAnnotations())
                .filter(annotation ->
                        annotation.annotationType().getName().equals("org.openjdk.jmh.annotations." + name))
                .findFirst();
    }
}
