package dev.assay.internal.classpath;

import dev.assay.experiment.Inconclusive;
import dev.assay.internal.text.Spelling;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the methods that a check names, in a class that it names. Inherited and private methods count. Whatever goes
 * wrong is thrown as {@link Inconclusive}, in the same words for every gate.
 */
public final class MethodFinder {
    private static final int FRAMES_SHOWN = 8;

    /**
     * The methods that a gate can call.
     *
     * @param description reads well after "no": "method with no parameters"
     */
    public record Kind(String description, Predicate<Method> test) {
        public static final Kind NO_PARAMETERS =
                new Kind("method with no parameters", method -> method.getParameterCount() == 0);
    }

    private final Class<?> type;

    /** Those of the class itself come first. */
    private final List<Method> methods;

    private MethodFinder(Class<?> type) {
        this.type = type;
        Stream<Method> declared = Stream.<Class<?>>iterate(
                        type, each -> each != null && each != Object.class, Class::getSuperclass)
                .flatMap(each -> Stream.of(each.getDeclaredMethods()).sorted(Comparator.comparing(Method::toString)));
        this.methods = Stream.concat(declared, Stream.of(type.getMethods()).filter(Method::isDefault))
                .filter(method -> !method.isSynthetic())
                .toList();
    }

    /** Loads a class from this JVM's class path, and runs its static initialisers. */
    public static MethodFinder load(String className) {
        return load(className, ClassLoader.getSystemClassLoader());
    }

    public static MethodFinder load(String className, ClassLoader loader) {
        return load(className, true, loader);
    }

    /** For a gate that counts a static initialiser as part of the subject. */
    public static MethodFinder loadUninitialised(String className) {
        return load(className, false, ClassLoader.getSystemClassLoader());
    }

    public Class<?> type() {
        return type;
    }

    public Optional<Method> find(String name, Predicate<Method> test) {
        return methods.stream()
                .filter(method -> method.getName().equals(name) && test.test(method))
                .findFirst();
    }

    /** Those of the class itself come first. An overridden method is left out. */
    public List<Method> all(Predicate<Method> test) {
        Set<List<Object>> signatures = new HashSet<>();
        return methods.stream()
                .filter(method -> signatures.add(List.of(method.getName(), List.of(method.getParameterTypes()))))
                .filter(test)
                .toList();
    }

    public Method require(String name, Kind kind) {
        return requireFirst(List.of(name), kind);
    }

    /** The method with the earliest of these names that the class has. */
    public Method requireFirst(List<String> names, Kind kind) {
        return names.stream()
                .flatMap(name -> find(name, kind.test()).stream())
                .findFirst()
                .orElseThrow(() -> missing(names, kind));
    }

    /** The one method of its kind, for a check whose {@code method} key is left out. */
    public Method requireOnly(Kind kind) {
        List<String> names = namesOf(kind);
        if (names.isEmpty()) {
            throw new Inconclusive(type.getName() + " has no " + kind.description(), "Give it one.");
        }
        if (names.size() > 1) {
            throw new Inconclusive(
                    type.getName() + " has more than one " + kind.description(),
                    "Set 'method' to one of " + String.join(", ", names) + ".");
        }
        return require(names.get(0), kind);
    }

    /** A handle on each method that takes only its parameters. Those that are not static share one new instance. */
    public List<MethodHandle> bind(List<Method> chosen) {
        Object instance = chosen.stream().allMatch(MethodFinder::isStatic) ? null : newInstance();
        return chosen.stream()
                .map(method ->
                        isStatic(method) ? handle(method) : handle(method).bindTo(instance))
                .toList();
    }

    public MethodHandle bind(Method method) {
        return bind(List.of(method)).get(0);
    }

    /** Unless the method is static, the handle takes the instance first. */
    public static MethodHandle handle(Method method) {
        try {
            method.trySetAccessible();
            return MethodHandles.lookup().unreflect(method).asFixedArity();
        } catch (IllegalAccessException e) {
            throw new Inconclusive(method + " cannot be called", "Make it public, in a package that is exported.");
        }
    }

    public static boolean isStatic(Method method) {
        return Modifier.isStatic(method.getModifiers());
    }

    /**
     * Calls the constructor with no parameters.
     *
     * @throws InvocationTargetException with what the constructor threw
     */
    public static Object construct(Class<?> type) throws InvocationTargetException {
        try {
            Constructor<?> constructor = type.getDeclaredConstructor();
            constructor.trySetAccessible();
            return constructor.newInstance();
        } catch (NoSuchMethodException | InstantiationException | IllegalAccessException e) {
            throw new Inconclusive(
                    "no instance of " + type.getName() + " can be made",
                    "Give it a constructor with no parameters, or make the method static.");
        }
    }

    /** For the user's code that threw before the check began, such as a constructor or a factory method. */
    public static Inconclusive setUpFailed(String what, Throwable thrown) {
        String frames = Stream.of(thrown.getStackTrace())
                .takeWhile(frame -> !frame.getClassName().equals(MethodFinder.class.getName()))
                .limit(FRAMES_SHOWN)
                .map(frame -> "\nat " + frame)
                .collect(Collectors.joining());
        return new Inconclusive(
                what + " could not be set up: " + thrown, "It must succeed before the check can begin." + frames);
    }

    private static MethodFinder load(String className, boolean initialise, ClassLoader loader) {
        try {
            return new MethodFinder(Class.forName(className, initialise, loader));
        } catch (ClassNotFoundException e) {
            throw new Inconclusive(
                    "the class " + className + " is not on the class path",
                    "Check its full name, and 'classpath'. A nested class is written Outer$Inner.");
        } catch (ExceptionInInitializerError e) {
            throw setUpFailed(className, Objects.requireNonNullElse(e.getCause(), e));
        } catch (LinkageError e) {
            throw new Inconclusive(
                    "the class " + className + " cannot be loaded: " + e, "Put all that it needs on 'classpath'.");
        } catch (Error e) {
            // The JVM does not wrap an Error that an initialiser throws.
            throw setUpFailed(className, e);
        }
    }

    public Object newInstance() {
        try {
            return construct(type);
        } catch (InvocationTargetException e) {
            throw setUpFailed(type.getName(), e.getTargetException());
        }
    }

    private Inconclusive missing(List<String> names, Kind kind) {
        List<String> usable = namesOf(kind);
        String remedy;
        if (names.stream().anyMatch(name -> find(name, method -> true).isPresent())) {
            remedy = "It has one of that name, but the check needs a " + kind.description() + ".";
        } else {
            remedy = usable.isEmpty() ? "Give it one." : Spelling.hint(names.get(0), usable);
        }
        return new Inconclusive(
                type.getName() + " has no " + kind.description() + " named '" + String.join("' or '", names) + "'",
                remedy);
    }

    private List<String> namesOf(Kind kind) {
        return methods.stream()
                .filter(kind.test())
                .map(Method::getName)
                .distinct()
                .sorted()
                .toList();
    }
}
