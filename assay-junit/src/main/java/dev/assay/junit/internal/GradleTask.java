package dev.assay.junit.internal;

import dev.assay.internal.files.Caches;
import dev.assay.internal.files.Folders;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The Gradle task that forked this JVM.
 *
 * @param scratch the folder that Gradle gives the task's forks, which is {@code BUILD/tmp/TASK/work}
 * @param givenPath such as {@code :core:test}. A build that gives it also passes the {@code assay.*} properties on.
 */
record GradleTask(Path project, Path scratch, Optional<String> givenPath) {
    private static final String SCRATCH = "org.gradle.internal.worker.tmpdir";
    private static final String USUAL_NAME = "test";
    private static final String INIT_SCRIPT = """
            // Assay's rerun lines use this to pass their -Dassay.* flags on to the tests.
            allprojects {
                tasks.withType(Test).configureEach {
                    systemProperties(providers.systemPropertiesPrefixedBy('assay.').get())
                }
            }
            """;

    static Optional<GradleTask> current() {
        if (!Caches.isUnderGradle()) {
            return Optional.empty();
        }
        return Optional.of(of(
                RunProperties.directory(),
                Path.of(System.getProperty(SCRATCH, "build/tmp/test/work")),
                Optional.ofNullable(System.getProperty("assay.task"))));
    }

    /** A task may have any working directory, so its build folder is the better sign of its project. */
    static GradleTask of(Path directory, Path scratch, Optional<String> givenPath) {
        Path build = directory.resolve(scratch).resolve("../../..").normalize();
        Path project = build.resolve("..").normalize();
        boolean isUsual = build.endsWith("build") && Files.isDirectory(project.resolve("src"));
        return new GradleTask(isUsual ? project : directory, directory.resolve(scratch), givenPath);
    }

    /** Gradle hides what a test prints to {@code System.out}, but shows what its process prints. */
    static PrintStream console() {
        return new PrintStream(
                new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)), false, Charset.defaultCharset());
    }

    String name() {
        return String.valueOf(scratch.resolve("..").normalize().getFileName());
    }

    /** The root project, in which commands are typed. */
    Path root() {
        return Stream.iterate(project, Objects::nonNull, Path::getParent)
                .filter(folder -> Files.exists(folder.resolve("settings.gradle"))
                        || Files.exists(folder.resolve("settings.gradle.kts")))
                .findFirst()
                .orElse(project);
    }

    /**
     * What the forks of one execution have in common. Their daemon outlives it, but Gradle empties the task's folder of
     * results as it starts, so the first fork leaves a mark there. Nothing if the build has moved that folder.
     */
    Optional<BuildProcess> execution() {
        Path results = scratch.resolve("../../../test-results").resolve(name()).resolve("binary");
        long daemon = ProcessHandle.current().parent().map(ProcessHandle::pid).orElse(0L);
        Path mark = results.normalize().resolve("assay-" + daemon);
        try {
            mark.toFile().createNewFile();
            return Optional.of(
                    new BuildProcess(daemon, Files.getLastModifiedTime(mark).toInstant()));
        } catch (IOException noSuchFolder) {
            return Optional.empty();
        }
    }

    boolean hasOtherForks() {
        ProcessHandle self = ProcessHandle.current();
        return self.parent().stream()
                .flatMap(ProcessHandle::children)
                .anyMatch(other -> !other.equals(self)
                        && other.info().commandLine().orElse("").contains(SCRATCH + "=" + scratch));
    }

    /** Tasks cannot tell that they are of one build, so each keeps apart from the others that are given this folder. */
    Path ownPartOf(Path runFolder) {
        Path own = runFolder.startsWith(project) ? runFolder : runFolder.resolve(root().relativize(project));
        return name().equals(USUAL_NAME) ? own : own.resolveSibling(own.getFileName() + "-" + name());
    }

    /** The words that run one test again, whatever Gradle has cached, and let {@code -D} flags reach it. */
    List<String> command(TestId test) {
        Path root = root();
        String byFolder =
                root.equals(project) ? "" : ":" + Folders.shown(project, root).replace('/', ':');
        List<String> words = new ArrayList<>(List.of(
                Files.exists(root.resolve("gradlew")) ? "./gradlew" : "gradle",
                givenPath.orElse(byFolder + ":" + name()),
                "--rerun",
                "--tests",
                test.testClass().getName() + "." + test.method()));
        if (givenPath.isEmpty()) {
            words.addAll(List.of("-I", Folders.shown(initScript(), root)));
        }
        return words;
    }

    /** Writes the script that {@link #command} names. */
    void writeInitScript() throws IOException {
        Path script = initScript();
        if (givenPath.isEmpty()
                && !(Files.exists(script) && Files.readString(script).equals(INIT_SCRIPT))) {
            Folders.writeAtomically(script, INIT_SCRIPT);
        }
    }

    private Path initScript() {
        return Caches.home(project).resolve("rerun.gradle");
    }
}
