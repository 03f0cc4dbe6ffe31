package dev.assay.fuzz.junit.internal;

import dev.assay.Check;
import dev.assay.fuzz.Fuzz;
import dev.assay.fuzz.internal.FuzzTestMethod;
import dev.assay.junit.internal.engine.CheckMethodKind;
import dev.assay.junit.internal.engine.TestInstances;
import java.lang.reflect.Method;
import java.util.Optional;

/** The methods with Jazzer's {@code @FuzzTest}. Each worker sets their class up. */
public final class FuzzTestMethods implements CheckMethodKind {
    @Override
    public boolean includes(Method method) {
        return FuzzTestMethod.isFuzzTest(method);
    }

    @Override
    public boolean needsInstances() {
        return false;
    }

    @Override
    public Check<?> checkOf(Class<?> testClass, Method method, TestInstances instances) {
        // Under Jazzer they are on, and many a test asserts nothing else.
        return Fuzz.target(testClass, method.getName()).detectors();
    }

    @Override
    public Optional<String> whySkipped(Class<?> testClass, Method method) {
        return FuzzTestMethod.needsJupiter(testClass, method).map(why -> "Assay leaves it to Jazzer, since " + why);
    }
}
