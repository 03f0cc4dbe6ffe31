package benchmarks.agent;

import benchmarks.Bench;
import dev.assay.internal.result.Exhibit;
import dev.assay.internal.result.Result;
import dev.assay.internal.text.Formats;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The lines of WireMock that the contract gate reaches: beside JaCoCo's count for the same run, and then with and
 * without guidance. Those two run at the same time. The arguments are the seeds, and the seconds of each run after the suite.
 */
public final class ContractReach {
    private static final String JACOCO = "0.8.14";
    private static final String AGENT = "subject: " + WireMockService.SUBJECT + "\ndisposable: true\n";

    /** None of these shuts the server down, or makes it call out. */
    private static final String KEYS = WireMockService.SPEC + """
            waive-control: measuring
            operations: ['GET /__admin/*', createNewStubMapping, updateStubMapping, deleteStubMapping,
              findStubMappingsByMetadata, countRequestsByCriteria, findRequestsByCriteria, findNearMissesForRequest,
              findNearMissesForRequestPattern]
            """;

    private ContractReach() {}

    public static void main(String[] arguments) throws IOException, InterruptedException, ExecutionException {
        int seeds = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 5;
        int seconds = arguments.length > 1 ? Integer.parseInt(arguments[1]) : 60;
        WireMockService wireMock = WireMockService.in("agent-reach");
        WireMockService other = WireMockService.in("agent-reach-blind");
        besideJacoco(wireMock);
        Bench.header("seed", "lines without guidance", "requests", "lines with guidance", "requests");
        for (int seed = 1; seed <= seeds; seed++) {
            String keys = KEYS + "cases: 10\nduration: " + seconds + "s\nguided: ";
            String name = "seed-" + seed;
            FutureTask<Result> meanwhile = new FutureTask<>(() -> other.run(name, "contract", keys + false, AGENT));
            new Thread(meanwhile).start();
            Result guided = wireMock.run(name, "contract", keys + true, AGENT);
            Result blind = meanwhile.get();
            Bench.row(seed, sum(blind, "reached"), requests(blind), sum(guided, "reached"), requests(guided));
        }
    }

    private static void besideJacoco(WireMockService wireMock) throws IOException, InterruptedException {
        wireMock.fetch("org.jacoco:org.jacoco.agent:" + JACOCO + ":jar:runtime");
        wireMock.fetch("org.jacoco:org.jacoco.cli:" + JACOCO + ":jar:nodeps");
        Result result = wireMock.run(
                "jacoco",
                "contract",
                KEYS + "cases: 20",
                AGENT + "env: {JAVA_TOOL_OPTIONS: '-javaagent:org.jacoco.agent-runtime.jar=includes="
                        + WireMockService.SUBJECT + ".*'}");
        String classes = WireMockService.SUBJECT.replace('.', '/');
        Bench.measure(wireMock.folder(), List.of("jar", "xf", "wiremock-standalone.jar", classes))
                .requireSuccess();
        String report = "-jar org.jacoco.cli-nodeps.jar report jacoco.exec --xml jacoco.xml --classfiles " + classes;
        Bench.measure(
                        wireMock.folder(),
                        Stream.concat(Stream.of(Bench.JAVA), Stream.of(report.split(" ")))
                                .toList())
                .requireSuccess();
        MatchResult total = Pattern.compile("type=\"LINE\" missed=\"(\\d+)\" covered=\"(\\d+)\"")
                .matcher(Files.readString(wireMock.folder().resolve("jacoco.xml")))
                .results()
                .reduce((earlier, later) -> later)
                .orElseThrow();
        long covered = Long.parseLong(total.group(2));
        Bench.header("tool", "lines", "reached", "share");
        share("Assay", sum(result, "lines"), sum(result, "reached"));
        share("JaCoCo", covered + Long.parseLong(total.group(1)), covered);
        Bench.header("5xx findings, one for each cause");
        result.findings().stream()
                .filter(finding -> finding.kind().equals("server-error"))
                .forEach(finding -> Bench.row(finding.message()));
    }

    private static void share(String tool, long lines, long reached) {
        Bench.row(tool, lines, reached, Formats.percent((double) reached / lines));
    }

    private static Number requests(Result result) {
        return result.measures().getOrDefault("requests", 0);
    }

    private static long sum(Result result, String column) {
        Exhibit packages = result.exhibits().stream()
                .filter(exhibit -> exhibit.title().equals("Line coverage by package"))
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(result.summary()));
        return packages.rows().stream()
                .mapToLong(row -> ((Number) row.get(packages.columns().indexOf(column))).longValue())
                .sum();
    }
}
