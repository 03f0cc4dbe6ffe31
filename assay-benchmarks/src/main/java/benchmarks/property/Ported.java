package benchmarks.property;

import benchmarks.Bench;
import dev.assay.internal.files.Folders;
import dev.assay.internal.keys.ProofLevel;
import dev.assay.internal.result.Result;
import dev.assay.internal.result.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Runs two suites of true properties of real libraries under jqwik. Then it changes their imports and annotations as
 * docs/moving.md says, and runs them under Assay, with Maven and with Gradle, on each JDK.
 *
 * <p>An argument is the home of a further JDK, the name of a suite, or the only build tool to use: mvn or gradle.
 */
public final class Ported {
    private static final List<String> TOOLS = List.of("mvn", "gradle");
    private static final Pattern LIBRARY = Pattern.compile(
            "<dependency>\\s*<groupId>(.*?)</groupId>\\s*<artifactId>(.*?)</artifactId>\\s*<version>(.*?)</version>");

    private Ported() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        List<Path> jdks = new ArrayList<>(List.of(Path.of(System.getProperty("java.home"))));
        List<String> tools = new ArrayList<>();
        List<String> named = new ArrayList<>();
        for (String argument : arguments) {
            if (argument.contains("/")) {
                jdks.add(Path.of(argument).toAbsolutePath());
            } else {
                (TOOLS.contains(argument) ? tools : named).add(argument);
            }
        }
        List<String> suites = named.isEmpty() ? List.of("Sound", "Annotated") : named;
        for (Path jdk : jdks) {
            versionOf(jdk);
        }

        Path jqwik = RealLibraries.layOut(Bench.folder("property-ported/jqwik"), "jqwik", RealLibraries.JQWIK);
        Bench.Measured before =
                RealLibraries.test(jqwik, "-Dtest=" + String.join(",", suites)).requireSuccess();
        Bench.header("run by", "JDK", "properties", "pass", "fail", "void", "with a caught mutant", "first run, s");
        Bench.row("jqwik, mvn", versionOf(jdks.get(0)), "", "all", "", "", "", before.seconds());
        List<String> wrong = new ArrayList<>();
        for (String tool : tools.isEmpty() ? TOOLS : tools) {
            for (Path jdk : jdks) {
                wrong.addAll(run(tool, jdk, suites));
            }
        }
        wrong.forEach(System.out::println);
    }

    /** Prints a row, and gives a line for each check that did not pass. */
    private static List<String> run(String tool, Path jdk, List<String> suites)
            throws IOException, InterruptedException {
        String version = versionOf(jdk);
        Path project = RealLibraries.layOut(
                Bench.folder("property-ported/" + tool + "-" + version), "jqwik", RealLibraries.assayJars());
        for (Path source : Folders.files(project.resolve("src"))) {
            Files.writeString(source, port(Files.readString(source)));
        }
        Path out = project.resolve("run");
        List<String> command = new ArrayList<>(List.of("env", "JAVA_HOME=" + jdk, tool, "test", "-Dassay.out=" + out));
        if (tool.equals("gradle")) {
            turnToGradle(project);
            suites.forEach(suite -> command.addAll(List.of("--tests", suite)));
            command.add("--no-daemon");
        } else {
            command.addAll(List.of("-B", "-q", "-Dtest=" + String.join(",", suites)));
        }
        Bench.Measured measured = Bench.measure(project, command);
        List<Result> results = Files.exists(out) ? Bench.report(out).checks() : List.of();
        List<Result> wrong = results.stream()
                .filter(result -> result.verdict() != Verdict.PASS)
                .toList();
        if (results.isEmpty() || (wrong.isEmpty() && measured.status() != 0)) {
            throw new IOException(measured.output());
        }
        long failed = wrong.stream()
                .filter(result -> result.verdict() == Verdict.FAIL)
                .count();
        Bench.row(
                "Assay, " + tool,
                version,
                results.size(),
                results.size() - wrong.size(),
                failed,
                wrong.size() - failed,
                results.stream()
                        .filter(result -> result.proof() == ProofLevel.SUBJECT)
                        .count(),
                measured.seconds());
        return wrong.stream()
                .map(result -> tool + " on " + version + ": " + result.verdict() + " " + result.name() + " "
                        + result.summary())
                .toList();
    }

    /** Puts a Gradle build with the same libraries in place of the pom. */
    private static void turnToGradle(Path project) throws IOException {
        Path pom = project.resolve("pom.xml");
        String libraries = LIBRARY.matcher(Files.readString(pom))
                .results()
                .filter(library -> !library.group(1).equals("dev.assay"))
                .map(library -> "'" + library.group(1) + ":" + library.group(2) + ":" + library.group(3) + "'")
                .collect(Collectors.joining(", "));
        Files.delete(pom);
        Path jars = Files.createDirectory(project.resolve("lib"));
        for (String module : RealLibraries.MODULES) {
            Files.copy(RealLibraries.jar(module), jars.resolve("assay-" + module + ".jar"));
        }
        Files.writeString(project.resolve("settings.gradle"), "");
        Files.writeString(project.resolve("build.gradle"), """
                plugins { id 'java' }
                repositories { mavenCentral() }
                dependencies {
                    testImplementation fileTree('lib'), %s
                    testRuntimeOnly 'org.junit.platform:junit-platform-launcher'
                }
                compileTestJava.options.encoding = 'UTF-8'
                test {
                    useJUnitPlatform()
                    systemProperties(providers.systemPropertiesPrefixedBy('assay.').get())
                }
                """.formatted(libraries));
    }

    private static String versionOf(Path jdk) throws IOException {
        return Files.readString(jdk.resolve("release")).replaceFirst("(?s).*JAVA_VERSION=\"(\\d+).*", "$1");
    }

    /** All that a move takes. One property asserts nothing, and says so. */
    static String port(String source) {
        return source.replaceAll(
                        "import net\\.jqwik\\.api(\\.(constraints|statistics|lifecycle))?\\.",
                        "import dev.assay.property.junit.")
                .replaceAll("@Property(?=\\s+void jsonWritesAnyOrder)", "@Property(neverThrows = true)");
    }
}
