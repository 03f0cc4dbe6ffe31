package benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What the command line itself costs: trivial harness checks, from start to exit, beside a shell loop. */
public final class Startup {
    private static final int RUNS = 7;

    private Startup() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Bench.header("checks", "Assay, median s", "worst s", "peak MiB", "shell loop, median s");
        for (int checks : List.of(1, 500)) {
            Path folder = Bench.folder("startup-" + checks);
            Files.writeString(
                    folder.resolve("assay.yaml"),
                    IntStream.range(0, checks)
                            .mapToObj(n -> "  check-" + n + ": {gate: harness, run: echo ok a}\n")
                            .collect(Collectors.joining("", "checks:\n", "")));
            List<Double> seconds = new ArrayList<>();
            List<Double> shell = new ArrayList<>();
            double peak = 0;
            for (int run = 0; run < RUNS; run++) {
                Bench.Measured measured =
                        Bench.measure(folder, List.of(Bench.ASSAY, "run")).requireSuccess();
                seconds.add(measured.seconds());
                peak = Math.max(peak, measured.peakMiB());
                shell.add(Bench.measure(
                                folder,
                                List.of("sh", "-c", "for n in $(seq " + checks + "); do sh -c 'echo ok a'; done"))
                        .seconds());
            }
            Bench.row(checks, Bench.median(seconds), Collections.max(seconds), peak, Bench.median(shell));
        }
    }
}
