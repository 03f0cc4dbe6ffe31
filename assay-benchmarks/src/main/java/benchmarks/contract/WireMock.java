package benchmarks.contract;

import benchmarks.Bench;
import dev.assay.internal.result.Result;
import dev.assay.internal.result.SavedFinding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;

/** What the gate finds in WireMock's read-only admin operations with its defaults, and how long that takes. */
public final class WireMock {
    private WireMock() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Path folder = Bench.folder("contract-wiremock");
        Files.copy(Bench.CHECKOUT.resolve("examples/contract/wiremock.yaml"), folder.resolve("assay.yaml"));
        Bench.Measured measured = Bench.measure(folder, List.of(Bench.ASSAY, "run", "--out", "run"));
        Result result = Bench.report(folder.resolve("run")).checks().get(0);
        Bench.header("requests", "findings", "seconds, with starting WireMock");
        Bench.row(
                result.measures().getOrDefault("requests", 0), result.findings().size(), measured.seconds());
        Bench.header("kind", "findings");
        result.findings().stream()
                .collect(Collectors.groupingBy(SavedFinding::kind, LinkedHashMap::new, Collectors.counting()))
                .forEach((kind, count) -> Bench.row(kind, count));
    }
}
