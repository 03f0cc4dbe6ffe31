package dev.assay.fuzz.internal;

import static java.util.Objects.requireNonNull;

import dev.assay.experiment.Inconclusive;
import dev.assay.internal.classpath.Assumptions;
import dev.assay.internal.classpath.MethodFinder;
import dev.assay.internal.fuzzing.jvm.FuzzTarget;
import dev.assay.internal.fuzzing.jvm.FuzzTargetSpec;
import dev.assay.internal.settings.Settings;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Makes the target inside a worker, from the test's lambda or from a named class. */
public final class JavaTargetFactory implements FuzzTargetSpec.Factory {
    private static final String USUAL_METHOD = "fuzzerTestOneInput";

    static FuzzTargetSpec describe(Settings settings) {
        Optional<String> named = settings.find(FuzzGate.CLASS);
        String allowing = String.join(" ", settings.list(FuzzGate.ALLOWING));
        Map<String, String> parameters = Map.of(
                "class",
                named.orElse(""),
                "method",
                settings.find(FuzzGate.METHOD).orElse(""),
                "allowing",
                allowing);
        return new FuzzTargetSpec(JavaTargetFactory.class, parameters, named, settings.get(FuzzGate.DETECTORS));
    }

    @Override
    public FuzzTarget target(Settings lambdas, Map<String, String> parameters) {
        Predicate<Throwable> allowed = allowing(requireNonNull(parameters.get("allowing")));
        if (lambdas.has(FuzzGate.BODY)) {
            return lambdas.get(FuzzGate.BODY)
                    .withHooks(lambdas.find(FuzzGate.REPAIR), Optional.empty())
                    .allowing(allowed);
        }
        MethodFinder methods = MethodFinder.load(requireNonNull(parameters.get("class")));
        return named(methods, requireNonNull(parameters.get("method"))).allowing(allowed);
    }

    /** With no name, it is the usual static method, or else the class's one {@code @FuzzTest}. */
    static FuzzTarget named(MethodFinder methods, String name) {
        List<Method> tests = methods.all(FuzzTestMethod::isFuzzTest);
        if (name.isEmpty()
                && !tests.isEmpty()
                && methods.find(USUAL_METHOD, any -> true).isEmpty()) {
            return FuzzTestMethod.target(methods, methods.requireOnly(FuzzTestMethod.KIND));
        }
        List<Method> matching =
                tests.stream().filter(test -> test.getName().equals(name)).toList();
        if (matching.size() > 1) {
            throw new Inconclusive("several methods with @FuzzTest are named " + name, "Give each a name of its own.");
        } else if (matching.size() == 1) {
            return FuzzTestMethod.target(methods, matching.get(0));
        }
        JazzerTargetClass plain = new JazzerTargetClass(methods);
        plain.initialise();
        return plain.target(name.isEmpty() ? USUAL_METHOD : name);
    }

    /** A failed JUnit assumption skips the input, as it does under Jazzer. */
    private static Predicate<Throwable> allowing(String names) {
        Predicate<Throwable> allowed = Assumptions::isFailure;
        for (String name : names.isEmpty() ? List.<String>of() : List.of(names.split(" ", -1))) {
            allowed = allowed.or(MethodFinder.load(name).type()::isInstance);
        }
        return allowed;
    }
}
