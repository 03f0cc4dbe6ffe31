package dev.assay.load.internal.judge;

import dev.assay.experiment.Judgement;
import dev.assay.internal.text.Text;
import dev.assay.load.internal.script.Script;
import dev.assay.load.internal.seen.Latencies;
import dev.assay.load.internal.seen.Step;
import dev.assay.load.internal.seen.Tally;
import dev.assay.load.internal.seen.Window;
import java.time.Duration;
import java.util.Map;

/** The figures of a judgement. */
final class Measures {
    private Measures() {}

    /** Counts, percentiles and throughput, under names with a prefix. */
    static Judgement of(Judgement judgement, String prefix, Window window) {
        return of(judgement, prefix, window.total(), window.latencies(), window.elapsed());
    }

    /** All that there is to say of the step that stands for the check. */
    static Judgement ofHeadline(Judgement judgement, Step step) {
        Window window = step.window();
        Tally total = window.total();
        Judgement all = of(judgement, "", window)
                .measure("successes", total.successes())
                .measure("wrong_answers", total.wrong())
                .measure("timeouts", total.timeouts())
                .measure("connections", window.connections().held())
                .measure("generator_lag_p99_ms", window.strain().lag().percentile(99) / 1e6)
                .measure("generator_busy_percent", 100 * window.strain().busy());
        for (Map.Entry<String, Tally> request : window.tallies().entrySet()) {
            Tally tally = request.getValue();
            if (!request.getKey().equals(Script.ONLY)) {
                all = of(all, Text.line(request.getKey()) + ".", tally, tally.latencies(), window.elapsed());
            }
        }
        Step.Use use = step.use();
        return use == null
                ? all
                : all.measure("active_cpu_percent", 100 * use.cpu()).measure("resident_bytes", use.residentBytes());
    }

    private static Judgement of(Judgement judgement, String prefix, Tally tally, Latencies latencies, Duration time) {
        Judgement all =
                judgement.measure(prefix + "requests", tally.requests()).measure(prefix + "errors", tally.failures());
        for (Quantile quantile : Quantile.values()) {
            all = all.measure(prefix + quantile + "_ms", quantile.of(latencies) / 1e6);
        }
        return all.measure(prefix + "throughput_per_s", tally.successes() * 1e9 / time.toNanos());
    }
}
