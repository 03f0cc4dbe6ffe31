package dev.assay.fuzz.internal;

import dev.assay.experiment.Inconclusive;
import dev.assay.internal.builder.PrivateField;
import dev.assay.internal.classpath.MethodFinder;
import dev.assay.internal.fuzzing.jvm.FuzzTarget;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** A class that was written for Jazzer's command line, read by the names of its static methods. */
final class JazzerTargetClass {
    private static final MethodFinder.Kind TARGET = new MethodFinder.Kind(
            "@FuzzTest, or static method that takes an input or returns Stages",
            method -> MethodFinder.isStatic(method) && (method.getParameterCount() > 0 || givesStages(method)));

    private final MethodFinder methods;

    JazzerTargetClass(MethodFinder methods) {
        this.methods = methods;
    }

    void initialise() {
        find("fuzzerInitialize", "java.lang.String[]")
                .map(handle -> handle.bindTo(new String[0]))
                .or(() -> find("fuzzerInitialize"))
                .ifPresent(handle -> call("fuzzerInitialize", handle));
    }

    FuzzTarget target(String name) {
        return body(name)
                .withHooks(
                        find("fuzzerRepair", "byte[]").map(mend -> input -> (byte[]) mend.invoke(input)),
                        find("fuzzerTearDown").map(last -> last::invoke));
    }

    private FuzzTarget body(String name) {
        Method method = methods.find(name, each -> TARGET.test().test(each) && takesInputAsItIs(each))
                .orElseGet(() -> methods.require(name, TARGET));
        if (methods.find(name, other -> isRival(other, method)).isPresent()) {
            throw new Inconclusive(
                    methods.type().getName() + " has two methods named " + name,
                    "Rename one, and give each a check with 'method'.");
        }
        MethodHandle handle = MethodFinder.handle(method);
        return givesStages(method)
                ? new PrivateField<>(method.getReturnType(), "body", FuzzTarget.class).get(call(name, handle))
                : new FuzzTarget(List.of(), TargetMethod.code(method, handle));
    }

    /** Another target of the same name, which would never be fuzzed. Jazzer refuses such a class too. */
    private static boolean isRival(Method other, Method chosen) {
        return MethodFinder.isStatic(other)
                && (Modifier.isPublic(other.getModifiers()) || takesInputAsItIs(other))
                && !Arrays.equals(other.getParameterTypes(), chosen.getParameterTypes());
    }

    private static boolean takesInputAsItIs(Method method) {
        return TargetMethod.takesBytes(method) || TargetMethod.takesProvider(method) || givesStages(method);
    }

    private Optional<MethodHandle> find(String name, String... parameters) {
        return methods.find(name, method -> MethodFinder.isStatic(method) && TargetMethod.takes(method, parameters))
                .map(MethodFinder::handle);
    }

    private static boolean givesStages(Method method) {
        return method.getParameterCount() == 0
                && method.getReturnType().getName().equals("dev.assay.fuzz.Stages");
    }

    private static Object call(String name, MethodHandle handle) {
        try {
            return handle.invoke();
        } catch (Throwable e) {
            throw new Inconclusive(name + " threw " + e, "It must succeed before any input can run.");
        }
    }
}
