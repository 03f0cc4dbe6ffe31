package benchmarks.property;

import benchmarks.Bench;
import benchmarks.SoundAndEmpty;
import dev.assay.internal.classpath.ClassPath;
import dev.assay.internal.files.Folders;
import dev.assay.internal.result.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Runs sixty sound and eight empty properties of five real libraries under {@code mvn test}, and counts the wrong
 * verdicts. Then it times reruns of the sixty, in turn with the same under jqwik. It takes the number of reruns.
 */
public final class RealLibraries {
    static final Path SOURCES = Bench.CHECKOUT.resolve("assay-benchmarks/src/main/resources/property");
    static final List<String> MODULES = List.of("http", "core", "worker", "gates", "junit");
    static final String JQWIK = """
            <dependency><groupId>net.jqwik</groupId><artifactId>jqwik</artifactId><version>1.9.3</version>
            <scope>test</scope></dependency>
            """;

    private RealLibraries() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        int reruns = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 5;
        Path assay = Bench.folder("real-libraries/assay");
        List<Result> results = firstRun(assay, 1);
        Bench.header("check", "verdict", "s", "of which controls", "summary");
        results.forEach(result -> Bench.row(
                result.name(), result.verdict(), result.seconds(), result.controlSeconds(), result.summary()));
        SoundAndEmpty.header();
        SoundAndEmpty.row("first run", "property", results);

        Path jqwik = layOut(Bench.folder("real-libraries/jqwik"), "jqwik", JQWIK);
        test(jqwik, "-Dtest=Sound").requireSuccess();
        List<Double> ours = new ArrayList<>();
        List<Double> theirs = new ArrayList<>();
        for (int rerun = 1; rerun <= reruns; rerun++) {
            Path out = assay.resolve("target/assay/rerun-" + rerun);
            ours.add(test(assay, "-Dtest=Sound", "-Dassay.out=" + out).seconds());
            theirs.add(test(jqwik, "-Dtest=Sound").requireSuccess().seconds());
            SoundAndEmpty.row("rerun " + rerun, "property", Bench.report(out).checks());
        }
        Bench.header("mvn test", "median, s", "least", "most", "ratio to jqwik");
        timeRow("Assay, with controls", ours, theirs);
        timeRow("jqwik", theirs, theirs);
    }

    /** Lays out the project in an empty folder, and runs its sound and empty properties. */
    public static List<Result> firstRun(Path folder, int seed) throws IOException, InterruptedException {
        Path out = layOut(folder, "assay", assayJars()).resolve("target/assay/first");
        Bench.Measured maven = test(folder, "-Dtest=Sound,Empty", "-Dassay.seed=" + seed, "-Dassay.out=" + out);
        if (!Files.exists(out)) {
            throw new IOException(maven.output());
        }
        return Bench.report(out).checks();
    }

    private static void timeRow(String tool, List<Double> seconds, List<Double> jqwik) {
        double median = Bench.median(seconds);
        Bench.row(tool, median, Collections.min(seconds), Collections.max(seconds), median / Bench.median(jqwik));
    }

    static Bench.Measured test(Path project, String... options) throws IOException, InterruptedException {
        return Bench.measure(
                project,
                Stream.concat(Stream.of("mvn", "-B", "-q", "test"), Stream.of(options))
                        .toList());
    }

    /** Each tool has a project of its own, so that neither pays for loading the other. */
    static Path layOut(Path project, String tool, String dependencies) throws IOException {
        Files.writeString(
                project.resolve("pom.xml"),
                Files.readString(SOURCES.resolve("pom.xml")).replace("<!-- TOOL -->", dependencies));
        Path tests = Files.createDirectories(project.resolve("src/test/java/libraries"));
        for (String part : List.of("shared", tool)) {
            for (Path source : Folders.files(SOURCES.resolve(part))) {
                Files.copy(source, tests.resolve(source.getFileName()));
            }
        }
        return project;
    }

    /** Assay's jars go in by path, so that nothing has to be installed. */
    static String assayJars() {
        return MODULES.stream()
                .map(module -> """
                        <dependency><groupId>dev.assay</groupId><artifactId>assay-%s</artifactId><version>0</version>
                        <scope>system</scope><systemPath>%s</systemPath></dependency>
                        """.formatted(module, jar(module)))
                .collect(Collectors.joining());
    }

    static Path jar(String module) {
        return ClassPath.ofThisProcess().stream()
                .filter(entry -> String.valueOf(entry.getFileName()).startsWith("assay-" + module))
                .findFirst()
                .orElseThrow();
    }
}
