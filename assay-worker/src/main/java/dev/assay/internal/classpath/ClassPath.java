package dev.assay.internal.classpath;

import dev.assay.experiment.Inconclusive;
import dev.assay.internal.files.Globs;
import dev.assay.internal.gate.CallingTest;
import dev.assay.internal.gate.CheckContext;
import dev.assay.internal.http.Url;
import dev.assay.internal.keys.CommonKeys;
import dev.assay.internal.process.BuildFreshness;
import dev.assay.internal.settings.Template;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the entries of a {@code classpath} key into folders and jars. */
public final class ClassPath {
    private static final String MAVEN = "maven:";

    private ClassPath() {}

    /** The check's {@code classpath}, or else that of the test that declared it. */
    public static List<Path> of(CheckContext context) throws IOException, InterruptedException {
        List<Template> written = context.settings().list(JavaKeys.CLASSPATH);
        return written.isEmpty()
                ? context.caller().map(CallingTest::classPath).orElse(List.of())
                : resolve(written.stream().map(context.processes()::expand).toList(), context);
    }

    /**
     * Resolves entries in order. Source files are compiled against the rest, and come first.
     *
     * @throws Inconclusive if an entry matches nothing, or cannot be fetched or compiled
     */
    public static List<Path> resolve(List<String> entries, CheckContext context)
            throws IOException, InterruptedException {
        return resolve(entries, true, context);
    }

    /** The same, where a build file may stand for only what the project ships. */
    public static List<Path> resolve(List<String> entries, boolean withTests, CheckContext context)
            throws IOException, InterruptedException {
        List<String> coordinates = entries.stream()
                .filter(entry -> entry.startsWith(MAVEN))
                .map(entry -> entry.substring(MAVEN.length()))
                .toList();
        List<Path> artifacts = coordinates.isEmpty() ? List.of() : MavenClassPath.artifacts(coordinates, context);
        Set<Path> binaries = new LinkedHashSet<>();
        List<Path> sources = new ArrayList<>();
        for (String entry : entries) {
            for (Path match : entry.startsWith(MAVEN) ? artifacts : matches(entry, context)) {
                if (match.toString().endsWith(".java")) {
                    sources.add(match);
                } else if (match.endsWith("pom.xml")) {
                    binaries.addAll(MavenClassPath.project(match, withTests, context));
                } else if (GradleCommand.isScript(match)) {
                    binaries.addAll(GradleClassPath.project(match, withTests, context));
                } else {
                    binaries.add(match);
                }
            }
        }
        List<Path> resolved = new ArrayList<>(binaries);
        if (!sources.isEmpty()) {
            resolved.add(0, SourceCompiler.compile(sources, resolved, context));
        }
        return List.copyOf(resolved);
    }

    /** Whether an entry stands for a project of Maven or Gradle. */
    public static boolean isBuildFile(String entry) {
        return Stream.of("pom.xml", ".gradle", ".gradle.kts").anyMatch(entry::endsWith);
    }

    /** What a worker needs to run a job: the process's own class path, and wherever Assay was really loaded from. */
    public static List<Path> ofAssay(Class<?> job) {
        Stream<Path> loaded =
                Stream.of(job, ClassPath.class, CheckContext.class, Url.class).flatMap(type -> sourceOf(type).stream());
        return Stream.concat(loaded, ofThisProcess().stream()).distinct().toList();
    }

    /** Surefire hides the class path behind a jar of its own, and gives the real one in a property. */
    public static List<Path> ofThisProcess() {
        String classes = System.getProperty("surefire.test.class.path", System.getProperty("java.class.path"));
        return split(classes + File.pathSeparator + System.getProperty("jdk.module.path", ""));
    }

    public static Optional<Path> sourceOf(Class<?> type) {
        return sourceOf(type.getProtectionDomain());
    }

    public static Optional<Path> sourceOf(@Nullable ProtectionDomain domain) {
        return Optional.ofNullable(domain)
                .map(ProtectionDomain::getCodeSource)
                .map(CodeSource::getLocation)
                .filter(location -> location.getProtocol().equals("file"))
                .map(location -> Path.of(URI.create(location.toString().replace(" ", "%20"))));
    }

    public static String joined(List<Path> entries) {
        return entries.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
    }

    public static List<Path> split(String joined) {
        return Arrays.stream(joined.strip().split(File.pathSeparator))
                .filter(entry -> !entry.isEmpty())
                .map(entry -> Path.of(entry).toAbsolutePath().normalize())
                .toList();
    }

    private static List<Path> matches(String entry, CheckContext context) throws IOException {
        List<Path> matches = Globs.matches(context.directory(), entry);
        if (matches.isEmpty()) {
            throw new Inconclusive(
                    "the class path entry '" + entry + "' matches nothing",
                    BuildFreshness.remedy(
                            context.directory(), context.settings().find(CommonKeys.BUILD_HINT)));
        }
        return matches;
    }
}
