package dev.assay.junit.internal;

import dev.assay.internal.classpath.ClassPath;
import dev.assay.internal.gate.CallingTest;
import dev.assay.internal.kotlin.KotlinClass;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A running test: what its checks are called, and how to find it again. */
public record TestId(String uniqueId, Class<?> testClass, String method, boolean optIn) {
    private static final Pattern INDEX = Pattern.compile(":#(\\d+)]");

    public static TestId of(ExtensionContext context, boolean optIn) {
        return new TestId(
                context.getUniqueId(),
                context.getRequiredTestClass(),
                context.getRequiredTestMethod().getName(),
                optIn);
    }

    /** {@code Outer.Inner.method} for the binary name {@code com.acme.Outer$Inner}. */
    static String name(String className, String method) {
        return className.substring(className.lastIndexOf('.') + 1).replace('$', '.') + "." + method;
    }

    TestId withUniqueId(String other) {
        return new TestId(other, testClass, method, optIn);
    }

    /** {@code Class.method}, then {@code -N} for an invocation or a dynamic test, then {@code .N} for a later check. */
    String checkName(int ordinal) {
        String indices = INDEX.matcher(uniqueId)
                .results()
                .map(index -> "-" + index.group(1))
                .collect(Collectors.joining());
        return name(testClass.getName(), KotlinClass.sourceName(testClass, method))
                + indices
                + (ordinal == 1 ? "" : "." + ordinal);
    }

    String address(int ordinal) {
        return ordinal + " " + uniqueId;
    }

    CallingTest caller(int ordinal) {
        return new CallingTest(
                TestReentry.class.getName(),
                address(ordinal),
                testClass.getName(),
                classPath(),
                ClassFixtures.of(testClass));
    }

    /** Build tools and IDEs add the launcher and the engine from outside the test's own class path. */
    private List<Path> classPath() {
        Stream<Path> platform = Stream.of(
                        "org.junit.platform.launcher.Launcher",
                        "org.junit.platform.engine.TestEngine",
                        "org.junit.jupiter.engine.JupiterTestEngine")
                .flatMap(name -> sourceOf(name).stream());
        return Stream.of(ClassPath.sourceOf(testClass).stream(), ClassPath.ofThisProcess().stream(), platform)
                .flatMap(entries -> entries)
                .distinct()
                .toList();
    }

    private Optional<Path> sourceOf(String className) {
        try {
            return ClassPath.sourceOf(
                    Class.forName(className, false, Thread.currentThread().getContextClassLoader()));
        } catch (ClassNotFoundException e) {
            return Optional.empty();
        }
    }
}
