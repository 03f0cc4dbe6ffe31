package benchmarks.bench;

import benchmarks.Bench;
import dev.assay.internal.result.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** One kind of subject, which Assay and a peer each compare with itself and with a slower copy. */
interface Contest {
    String peer();

    Result assay(boolean slower, int seed) throws IOException, InterruptedException;

    /** The peer's ratio of means, from about this much time. */
    double peer(boolean slower, double seconds) throws IOException, InterruptedException;

    static void require(Path folder, String... command) throws IOException, InterruptedException {
        Bench.Measured measured = Bench.measure(folder, List.of(command));
        if (measured.status() != 0) {
            throw new IllegalStateException(measured.output());
        }
    }

    /** The second row's figure over the first's, in a CSV file with a heading. */
    static double ratioIn(Path csv, int column) throws IOException {
        List<String> rows = Files.readAllLines(csv);
        return Double.parseDouble(rows.get(2).split(",")[column])
                / Double.parseDouble(rows.get(1).split(",")[column]);
    }
}
