package benchmarks.fuzz;

import benchmarks.Bench;
import dev.assay.internal.files.Caches;
import dev.assay.internal.files.Folders;
import dev.assay.internal.result.Result;
import dev.assay.internal.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One target, and how each tool is run on it. Both get the same classes, seeds, seed and time.
 *
 * @param wrapper the command that each tool is run under, if any
 */
record Contest(Path folder, Path source, String release, Path seeds, List<String> wrapper) {
    private static final String LIST_JARS = "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:build-classpath";
    private static final String JAZZER = "com.code-intelligence:jazzer:0.30.0";

    /** What a run found, and how fast it went. */
    record Score(List<Path> inputs, Path corpus, double perSecond, double reductionSeconds) {}

    Contest(Path folder, Path source, String release, Path seeds) {
        this(folder, source, release, seeds, List.of());
    }

    Contest onCore(int core) {
        return new Contest(folder, source, release, seeds, List.of("taskset", "-c", "" + core));
    }

    String targetClass() {
        return String.valueOf(source.getFileName()).replace(".java", "");
    }

    /** Fetches the jars and compiles the target, so that neither tool's time includes that. */
    void prepare(String... otherReleases) throws IOException, InterruptedException {
        for (String each : Stream.concat(Stream.of(release, JAZZER), Arrays.stream(otherReleases))
                .toList()) {
            String[] parts = (each + ":").split(":", -1);
            Files.writeString(folder.resolve("pom.xml"), """
                    <project><modelVersion>4.0.0</modelVersion><groupId>b</groupId><artifactId>b</artifactId><version>0</version>
                    <dependencies><dependency><groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version>
                    <classifier>%s</classifier></dependency></dependencies>
                    </project>""".formatted(parts[0], parts[1], parts[2], parts[3]));
            if (!Files.exists(listing(each))) {
                require(List.of("mvn", "-B", "-q", LIST_JARS, "-Dmdep.outputFile=" + listing(each)));
            }
        }
        require(List.of(Bench.JAVA + "c", "-g", "-cp", jars(release), "-d", "classes", source.toString()));
    }

    Score assay(int seed, int seconds, String... more) throws IOException, InterruptedException {
        Path work = Files.createDirectories(folder.resolve("assay-" + seed));
        List<String> command = fuzz(release);
        command.addAll(List.of(
                "--corpus", seeds.toString(), "--seed", "" + seed, "--duration", seconds + "s", "--out", "run"));
        command.addAll(List.of(more));
        Files.writeString(work.resolve("output.txt"), output(work, command));
        Result result = Bench.report(work.resolve("run")).checks().get(0);
        return new Score(
                result.findings().stream()
                        .flatMap(finding -> Stream.ofNullable(finding.input()))
                        .map(work.resolve("run")::resolve)
                        .toList(),
                Caches.corpus(work, result.name()),
                result.measures().getOrDefault("executions_per_s", 0).doubleValue(),
                result.measures().getOrDefault("slowest_reduction_s", 0).doubleValue());
    }

    /** By default it would wait 20 minutes for a hang. A short limit would take instrumenting classes for one. */
    Score jazzer(int seed, int seconds, int hangSeconds) throws IOException, InterruptedException {
        Path work = Files.createDirectories(folder.resolve("jazzer-" + seed));
        Files.createDirectories(work.resolve("corpus"));
        String output = output(
                work,
                List.of(
                        Bench.JAVA,
                        "-XX:+UseParallelGC",
                        "-XX:+IgnoreUnrecognizedVMOptions",
                        "-XX:+CriticalJNINatives",
                        "-XX:-OmitStackTraceInFastThrow",
                        "-cp",
                        String.join(":", jars(JAZZER), folder.resolve("classes").toString(), jars(release)),
                        "com.code_intelligence.jazzer.Jazzer",
                        "--target_class=" + targetClass(),
                        "-seed=" + seed,
                        "-max_total_time=" + seconds,
                        "--keep_going=0",
                        "-timeout=" + hangSeconds,
                        "-print_final_stats=1",
                        "corpus",
                        seeds.toString()));
        Files.writeString(work.resolve("output.txt"), output);
        Matcher executions =
                Pattern.compile("number_of_executed_units: +(\\d+)").matcher(output);
        Matcher done = Pattern.compile("Done \\d+ runs in (\\d+) second").matcher(output);
        double rate = executions.find() && done.find()
                ? Double.parseDouble(executions.group(1)) / Double.parseDouble(done.group(1))
                : 0;
        return new Score(
                Folders.files(work).stream()
                        .filter(file -> String.valueOf(file.getFileName()).matches("(crash|timeout|oom)-.*"))
                        .toList(),
                work.resolve("corpus"),
                rate,
                0);
    }

    /** The exit code of replaying one input on a release, in a fresh JVM. */
    int replay(Path input, String onRelease) throws IOException, InterruptedException {
        Path work = Files.createTempDirectory(folder, "replay");
        Files.writeString(
                work.resolve("assay.yaml"),
                "checks: {it: {gate: fuzz, hang-limit: 3s, class: %s, classpath: %s}}"
                        .formatted(targetClass(), classPath(onRelease)));
        return Bench.measure(
                        work, List.of(Bench.ASSAY, "replay", input.toString(), "--file", "assay.yaml", "--check", "it"))
                .status();
    }

    private List<String> fuzz(String onRelease) throws IOException {
        return new ArrayList<>(
                List.of(Bench.ASSAY, "fuzz", "--class", targetClass(), "--classpath", classPath(onRelease)));
    }

    private String classPath(String onRelease) throws IOException {
        return Json.line((folder.resolve("classes") + ":" + jars(onRelease)).split(":"));
    }

    private String output(Path work, List<String> command) throws IOException, InterruptedException {
        return Bench.measure(
                        work, Stream.concat(wrapper.stream(), command.stream()).toList())
                .output();
    }

    /** The artifact's own jar comes first. */
    String jars(String coordinates) throws IOException {
        return Files.readString(listing(coordinates)).strip();
    }

    private Path listing(String coordinates) {
        return folder.resolveSibling("jars-" + Folders.safeName(coordinates));
    }

    void require(List<String> command) throws IOException, InterruptedException {
        Bench.Measured measured = Bench.measure(folder, command);
        if (measured.status() != 0) {
            throw new IOException(measured.output());
        }
    }
}
