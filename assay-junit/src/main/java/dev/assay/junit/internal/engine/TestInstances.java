package dev.assay.junit.internal.engine;

import dev.assay.internal.settings.UsageException;
import java.lang.annotation.Annotation;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ReflectionSupport;

/** An object of a test's class, with one of each class that it is nested in. */
public final class TestInstances {
    /** A method, and the object to call it on. */
    public record Bound(Object instance, Method method) {
        /** It throws what the method throws, checked or not. */
        @Nullable
        public Object call(@Nullable Object... arguments) {
            if (arguments.length != method.getParameterCount()) {
                throw new UsageException(method.getName(), "it runs around a @Property, so it cannot take parameters");
            }
            return ReflectionSupport.invokeMethod(method, instance, arguments);
        }
    }

    /** The innermost comes first. */
    private final List<Object> instances = new ArrayList<>();

    private final int inherited;

    /** The classes go from the outermost inwards. Each gets a new object. */
    public TestInstances(List<Class<?>> classes) {
        this(List.of(), classes);
    }

    private TestInstances(List<Object> outer, List<Class<?>> classes) {
        inherited = outer.size();
        instances.addAll(outer);
        for (Class<?> type : classes.subList(outer.size(), classes.size())) {
            instances.add(
                    0, instances.isEmpty() ? ReflectionSupport.newInstance(type) : within(instances.get(0), type));
        }
    }

    /** The object around it may be of a subclass, when the nested class is inherited. */
    private static Object within(Object outer, Class<?> type) {
        try {
            Constructor<?> constructor = type.getDeclaredConstructor(type.getEnclosingClass());
            constructor.setAccessible(true);
            return constructor.newInstance(outer);
        } catch (ReflectiveOperationException e) {
            throw e.getCause() instanceof RuntimeException own
                    ? own
                    : new IllegalStateException(type + " cannot be made", e);
        }
    }

    /** These objects for the outermost of the classes, and new ones for the rest. */
    public TestInstances extendedTo(List<Class<?>> classes) {
        return new TestInstances(instances, classes);
    }

    /** Those that want closing, of the objects that were made here. The innermost comes first. */
    List<AutoCloseable> closeable() {
        return instances.subList(0, instances.size() - inherited).stream()
                .filter(AutoCloseable.class::isInstance)
                .map(AutoCloseable.class::cast)
                .toList();
    }

    public List<Class<?>> classes() {
        return instances.stream().<Class<?>>map(Object::getClass).toList();
    }

    public Object innermost() {
        return instances.get(0);
    }

    /** The methods with an annotation, from subclasses and inner classes outwards, or else the other way. */
    public List<Bound> bound(Class<? extends Annotation> annotation, boolean outwards) {
        List<Bound> methods = new ArrayList<>();
        HierarchyTraversalMode order = outwards ? HierarchyTraversalMode.BOTTOM_UP : HierarchyTraversalMode.TOP_DOWN;
        for (Object instance : instances) {
            methods.addAll(
                    outwards ? methods.size() : 0,
                    AnnotationSupport.findAnnotatedMethods(instance.getClass(), annotation, order).stream()
                            .map(method -> new Bound(instance, method))
                            .toList());
        }
        return methods;
    }

    public Object ownerOf(Method method) {
        return instances.stream()
                .filter(method.getDeclaringClass()::isInstance)
                .findFirst()
                .orElseThrow();
    }
}
