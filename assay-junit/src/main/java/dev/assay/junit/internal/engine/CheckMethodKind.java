package dev.assay.junit.internal.engine;

import dev.assay.Check;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import org.junit.platform.engine.ConfigurationParameters;

/** A kind of test method that is a check by itself. Its gate provides it. */
public interface CheckMethodKind {
    List<CheckMethodKind> ALL =
            ServiceLoader.load(CheckMethodKind.class, CheckMethodKind.class.getClassLoader()).stream()
                    .map(ServiceLoader.Provider::get)
                    .toList();

    static Optional<CheckMethodKind> of(Method method) {
        return ALL.stream().filter(kind -> kind.includes(method)).findFirst();
    }

    boolean includes(Method method);

    /** If not, the check sets its class up itself, and is given no instances. */
    boolean needsInstances();

    Check<?> checkOf(Class<?> testClass, Method method, TestInstances instances, ConfigurationParameters configuration);

    default Optional<String> whySkipped(Class<?> testClass, Method method) {
        return Optional.empty();
    }
}
