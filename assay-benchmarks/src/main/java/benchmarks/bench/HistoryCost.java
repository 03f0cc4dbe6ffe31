package benchmarks.bench;

import benchmarks.Bench;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What the ledger adds to a run of trivial checks, once it is larger than the part that is read. */
public final class HistoryCost {
    private static final int LEDGER_BYTES = 8 << 20;

    private HistoryCost() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Bench.header("checks", "runs", "without, median s", "with, median s", "added, median ms");
        measure(1, 15);
        measure(500, 3);
    }

    private static void measure(int checks, int runs) throws IOException, InterruptedException {
        Path folder = Bench.folder("history-" + checks);
        Files.writeString(
                folder.resolve("assay.yaml"),
                IntStream.range(0, checks)
                        .mapToObj(n -> "  check-" + n + ": {gate: harness, run: echo ok a}\n")
                        .collect(Collectors.joining("", "checks:\n", "")));
        seconds(folder, "ledger");
        String rows = Files.readString(folder.resolve("ledger"));
        Files.writeString(folder.resolve("ledger"), rows.repeat(LEDGER_BYTES / rows.length()));
        List<Double> without = new ArrayList<>();
        List<Double> with = new ArrayList<>();
        List<Double> added = new ArrayList<>();
        for (int run = 0; run < runs; run++) {
            without.add(seconds(folder, "off"));
            with.add(seconds(folder, "ledger"));
            added.add(1000 * (with.get(run) - without.get(run)));
        }
        Bench.row(checks, runs, Bench.median(without), Bench.median(with), Bench.median(added));
    }

    private static double seconds(Path folder, String history) throws IOException, InterruptedException {
        Bench.Measured measured = Bench.measure(folder, List.of(Bench.ASSAY, "run", "--history", history));
        if (measured.status() != 0) {
            throw new IllegalStateException(measured.output());
        }
        return measured.seconds();
    }
}
