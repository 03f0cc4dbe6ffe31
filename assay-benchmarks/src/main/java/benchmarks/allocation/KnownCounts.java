package benchmarks.allocation;

import static java.util.Objects.requireNonNull;

import benchmarks.Bench;
import dev.assay.internal.result.Result;
import dev.assay.internal.result.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Whole checks of calls with known counts, beside a busy loop on every core. The runs take the calls in turn, on the
 * JDK in JAVA_HOME. The argument is the number of runs.
 */
public final class KnownCounts {
    private record Call(String method, double objects, double bytes) {}

    private static final List<Call> CALLS = List.of(
            new Call("lookup", 0, 0),
            new Call("three", 3, 176),
            new Call("local", 1, 32),
            new Call("everyFourth", 0.25, 4),
            new Call("large", 1, (4 << 20) + 16),
            new Call("thousand", 1_000, 16_000),
            new Call("cached", 0, 0),
            new Call("handOff", 1, 80),
            new Call("fireAndForget", 1, 80));

    private KnownCounts() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        int runs = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 20;
        for (int core = 0; core < Runtime.getRuntime().availableProcessors(); core++) {
            Thread loop = new Thread(KnownCounts::spin);
            loop.setDaemon(true);
            loop.start();
        }
        Bench.header(
                "JDK", "call", "objects", "bytes", "exact and PASS", "median s", "worst s", "with start-up, worst s");
        for (int index = 0; index < Math.min(runs, CALLS.size()); index++) {
            measure(CALLS.get(index), (runs - index + CALLS.size() - 1) / CALLS.size());
        }
    }

    private static void measure(Call call, int runs) throws IOException, InterruptedException {
        List<Double> seconds = new ArrayList<>();
        double whole = 0;
        int exact = 0;
        for (int run = 0; run < runs; run++) {
            Path folder = Bench.folder("allocation-" + call.method() + "-" + run);
            whole = Math.max(whole, Bench.measure(folder, command(call)).seconds());
            Result result = Bench.report(folder.resolve("out")).checks().get(0);
            seconds.add(result.seconds());
            if (result.verdict() == Verdict.PASS
                    && requireNonNull(result.measures().get("objects_per_call")).doubleValue() == call.objects()
                    && requireNonNull(result.measures().get("bytes_per_call")).doubleValue() == call.bytes()) {
                exact++;
            }
        }
        Bench.row(
                Runtime.version().feature(),
                call.method(),
                call.objects(),
                call.bytes(),
                exact + " of " + runs,
                Bench.median(seconds),
                Collections.max(seconds),
                whole);
    }

    private static List<String> command(Call call) {
        return List.of(
                Bench.ASSAY,
                "allocation",
                "--class=example.allocation.Known",
                "--method=" + call.method(),
                "--classpath=" + Bench.CHECKOUT.resolve("assay-subjects/target/classes"),
                "--max-objects=" + call.objects(),
                "--out=out");
    }

    private static void spin() {
        while (true) {
            Thread.onSpinWait();
        }
    }
}
