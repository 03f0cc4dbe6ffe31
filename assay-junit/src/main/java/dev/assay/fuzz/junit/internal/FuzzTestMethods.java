package dev.assay.fuzz.junit.internal;

import dev.assay.Check;
import dev.assay.fuzz.Fuzz;
import dev.assay.fuzz.internal.FuzzTestMethod;
import dev.assay.junit.internal.engine.CheckMethodKind;
import dev.assay.junit.internal.engine.TestInstances;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.Timeout;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.engine.ConfigurationParameters;

/** The methods with Jazzer's {@code @FuzzTest}. Each worker sets their class up. */
public final class FuzzTestMethods implements CheckMethodKind {
    private static final String DISABLED_HOOKS = "jazzer.disabled_hooks";

    @Override
    public boolean includes(Method method) {
        return FuzzTestMethod.isFuzzTest(method);
    }

    @Override
    public boolean needsInstances() {
        return false;
    }

    @Override
    public Check<?> checkOf(
            Class<?> testClass, Method method, TestInstances instances, ConfigurationParameters configuration) {
        // Under Jazzer they are on, and many a test asserts nothing else.
        Fuzz usual = Fuzz.target(testClass, method.getName()).detectors();
        Fuzz check = configuration
                .get(DISABLED_HOOKS)
                .map(hooks -> usual.jvmOptions("-D" + DISABLED_HOOKS + "=" + hooks))
                .orElse(usual);
        // Jazzer takes it as the limit for one input.
        return AnnotationSupport.findAnnotation(method, Timeout.class)
                .or(() -> AnnotationSupport.findAnnotation(testClass, Timeout.class))
                .map(limit ->
                        check.hangLimit(Duration.of(limit.value(), limit.unit().toChronoUnit())))
                .orElse(check);
    }

    @Override
    public Optional<String> whySkipped(Class<?> testClass, Method method) {
        return FuzzTestMethod.needsJupiter(testClass, method).map(why -> "Assay leaves it to Jazzer, since " + why);
    }
}
