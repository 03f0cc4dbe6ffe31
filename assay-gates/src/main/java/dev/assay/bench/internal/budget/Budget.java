package dev.assay.bench.internal.budget;

import dev.assay.bench.internal.keys.BenchKeys;
import dev.assay.bench.internal.keys.Unit;
import dev.assay.bench.internal.timing.TrialPlan;
import dev.assay.internal.settings.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The most that a time may be, or the least that a rate may be. */
record Budget(String figure, String label, Unit unit, double limit) {

    static List<Budget> of(Settings settings) {
        List<Budget> budgets = new ArrayList<>();
        new TreeMap<>(Map.of(50, BenchKeys.P50, 95, BenchKeys.P95, 99, BenchKeys.P99))
                .forEach((percent, key) -> settings.find(key)
                        .ifPresent(limit -> budgets.add(new Budget(
                                TrialPlan.percentile(percent), key.name(), Unit.MS, limit.toNanos() / 1e6))));
        settings.find(BenchKeys.MIN_THROUGHPUT)
                .ifPresent(limit -> budgets.add(new Budget(TrialPlan.THROUGHPUT, "throughput", Unit.PER_S, limit)));
        settings.map(BenchKeys.BUDGETS)
                .forEach((name, limit) -> budgets.add(new Budget(name, name, Unit.of(name, settings), limit)));
        return List.copyOf(budgets);
    }

    boolean isBrokenBy(double value) {
        return unit.isRate() ? value < limit : value > limit;
    }

    /** How many times slower the subject could get before this budget fires. */
    double headroom(double value) {
        double times = unit.isRate() ? value / limit : limit / value;
        return Double.isNaN(times) ? 1 : times;
    }
}
