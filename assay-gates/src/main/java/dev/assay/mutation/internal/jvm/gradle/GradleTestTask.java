package dev.assay.mutation.internal.jvm.gradle;

import dev.assay.mutation.internal.jvm.project.TestedModule;
import dev.assay.mutation.internal.jvm.worker.TestMessages;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A test task, as {@code test-tasks.gradle} describes it.
 *
 * @param name its path, such as {@code :core:test}
 * @param classFiles those that its includes and excludes leave, by their paths below the folder of test classes
 * @param groups tag expressions, or for JUnit 4 the names of categories
 */
record GradleTestTask(
        String name,
        List<Path> classFolders,
        List<Path> sourceRoots,
        List<Path> classPath,
        Path workingDirectory,
        @Nullable Launcher launcher,
        List<String> jvmArguments,
        Map<String, String> environment,
        Framework framework,
        List<String> groups,
        List<String> excludedGroups,
        List<String> classFiles,
        GradleTestFilter filter)
        implements TestedModule {
    /** What Assay's own classes need. */
    private static final int OLDEST_JAVA = 17;

    enum Framework {
        PLATFORM,
        JUNIT,
        TESTNG,
        NONE
    }

    record Launcher(Path program, int version) {}

    @Override
    public Optional<Path> java() {
        return Optional.ofNullable(launcher)
                .filter(toolchain -> toolchain.version() >= OLDEST_JAVA)
                .map(Launcher::program);
    }

    @Override
    public List<String> jvmOptions() {
        return Stream.concat(Stream.of("-Dorg.gradle.test.worker=1"), jvmArguments.stream())
                .toList();
    }

    @Override
    public TestMessages.Frameworks frameworks() {
        return new TestMessages.Frameworks(
                framework == Framework.PLATFORM, framework == Framework.JUNIT, groups, excludedGroups, "", false);
    }

    @Override
    public boolean usesTestNg() {
        return framework == Framework.TESTNG;
    }

    /** Gradle goes by no naming rule. An outer class comes before those in it, and anonymous ones hold no tests. */
    @Override
    public List<String> testClassNames() {
        return classFiles.stream()
                .filter(file -> file.endsWith(".class") && !file.matches(".*(\\$\\d.*|-info\\.class)"))
                .map(file -> file.replaceFirst("\\.class$", "").replace('/', '.'))
                .sorted()
                .toList();
    }

    @Override
    public BiPredicate<String, TestMessages.TestMethod> testFilter() {
        return filter::includes;
    }

    @Override
    public String wayToLeaveOutModule() {
        return "'gradle-options: [-x, \"" + name + "\"]'";
    }
}
