package dev.assay.internal.classpath;

import static java.util.Objects.requireNonNull;

import dev.assay.experiment.Inconclusive;
import dev.assay.internal.gate.CheckContext;
import dev.assay.internal.platform.Platform;
import dev.assay.internal.process.ProcessExit;
import dev.assay.internal.settings.CommandLine;
import dev.assay.internal.settings.Key;
import dev.assay.internal.settings.Template;
import dev.assay.internal.text.Json;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Runs the user's own Gradle with an init script of Assay's, so that their build needs no plugin. The script finds {@code
 * request.json} in the folder that the property {@code assay.exchange} names, and writes {@code answer.json} there.
 *
 * @param project the folder to run in
 */
public record GradleCommand(CheckContext context, Path project) {
    private static final List<String> SETTINGS = List.of("settings.gradle", "settings.gradle.kts");
    private static final List<String> BUILD_FILES = List.of("build.gradle", "build.gradle.kts");
    private static final int MAX_CAUSE_LINES = 12;

    private static final List<String> OPTIONS = List.of(
            // Neither daemon may outlive the check, and one of the user's must not be busy when a check is cut short.
            "--no-daemon",
            "-Pkotlin.compiler.execution.strategy=in-process",
            // The scripts read the model of every project, each time.
            "--no-configuration-cache",
            "--no-configure-on-demand",
            "-Dorg.gradle.unsafe.isolated-projects=false",
            "--no-watch-fs",
            "--no-scan",
            "--warning-mode=none",
            "--console=plain");

    /** One run of Gradle that has ended. */
    public record Outcome(ProcessExit exit, Path answerFile) {
        /**
         * What the script wrote.
         *
         * @param job what Gradle was to do, as in "compile the project"
         * @throws Inconclusive if the build failed
         */
        public <T> T answer(Class<T> type, String job) throws IOException {
            if (!exit.succeeded() || !Files.exists(answerFile)) {
                throw new Inconclusive(
                        "Gradle could not " + job + ": it " + exit.describe(),
                        "Check that the build works there, and any options that you gave it.\n" + cause());
            }
            return Json.read(Files.readString(answerFile), type);
        }

        /** Gradle's own account of a failure, without the advice that follows it. */
        public String cause() {
            String account = exit.stderr()
                    .replaceFirst("(?s)\\A.*?(?=\\* (Where|What went wrong):)", "")
                    .lines()
                    .takeWhile(line -> !line.startsWith("* Try:"))
                    .filter(line -> !line.matches("\\s*|\\* .*:|Picked up .*|\\s+at .*"))
                    .limit(MAX_CAUSE_LINES)
                    .collect(Collectors.joining("\n"));
            return account.isEmpty() ? exit.lastWords() : account;
        }
    }

    /**
     * For the folder or build file that a key names.
     *
     * @throws Inconclusive if no Gradle project is there
     */
    public static GradleCommand of(Key<Path> key, CheckContext context) throws IOException {
        Path given = context.directory().resolve(context.settings().get(key)).normalize();
        Path folder = isScript(given) ? requireNonNull(given.getParent()) : given;
        if (!isScript(given) && !isProject(folder)) {
            throw new Inconclusive(
                    "there is no build.gradle or settings.gradle in " + folder,
                    "Give '" + key + "' the folder of a Gradle project.");
        }
        return new GradleCommand(context, folder.toRealPath());
    }

    /** A build may give its build files any name. */
    public static boolean isScript(Path file) {
        return file.toString().matches("(?s).*\\.gradle(\\.kts)?") && Files.isRegularFile(file);
    }

    public static boolean isProject(Path folder) {
        return buildFileIn(folder).or(() -> firstIn(folder, SETTINGS)).isPresent();
    }

    public static Optional<Path> buildFileIn(Path folder) {
        return firstIn(folder, BUILD_FILES);
    }

    /** The top of the build that a project belongs to. */
    public static Path rootOf(Path project) {
        return Stream.iterate(project, Objects::nonNull, Path::getParent)
                .filter(folder -> firstIn(folder, SETTINGS).isPresent())
                .findFirst()
                .orElse(project);
    }

    public static Optional<Path> wrapperOf(Path project) {
        return firstIn(rootOf(project), List.of(Platform.isWindows() ? "gradlew.bat" : "gradlew"));
    }

    /**
     * Runs Gradle until it ends, or the limit has passed.
     *
     * @param script a resource beside the owner
     * @throws Inconclusive if there is no Gradle
     */
    public Outcome run(Class<?> owner, String script, Object request, List<String> arguments, Duration limit)
            throws IOException, InterruptedException {
        Path exchange = context.workspace().scratch("gradle");
        try (InputStream in = owner.getResourceAsStream(script)) {
            Files.copy(requireNonNull(in), exchange.resolve(script));
        }
        Files.writeString(exchange.resolve("request.json"), Json.line(request));
        List<String> all = new ArrayList<>(OPTIONS);
        all.addAll(List.of("--init-script", exchange.resolve(script).toString(), "-Dassay.exchange=" + exchange));
        all.addAll(arguments);
        // A JVM that serves one build gains nothing from the optimising compiler. Unlike org.gradle.jvmargs, this
        // replaces no setting of the project's.
        String jvm = "-XX:TieredStopAtLevel=1 " + context.processes().expand(new Template("${JAVA_TOOL_OPTIONS:-}"));
        ProcessExit exit = context.processes()
                .run(context.processes()
                        .launch("gradle", program())
                        .arguments(all)
                        .in(project)
                        .env(Map.of("JAVA_TOOL_OPTIONS", jvm))
                        .timeout(limit));
        if (exit.couldNotStart()) {
            throw new Inconclusive(
                    "Gradle could not be started",
                    "Put 'gradle' on the PATH, or give the project a wrapper.\n" + exit.lastWords());
        }
        return new Outcome(exit, exchange.resolve("answer.json"));
    }

    private CommandLine program() {
        return wrapperOf(project)
                .map(wrapper -> CommandLine.of(MavenProgram.starting(wrapper).toList()))
                .orElse(CommandLine.of("gradle"));
    }

    private static Optional<Path> firstIn(Path folder, List<String> names) {
        return names.stream().map(folder::resolve).filter(Files::isRegularFile).findFirst();
    }
}
