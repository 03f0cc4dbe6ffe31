package dev.assay.soak.internal;

import dev.assay.experiment.Finding;
import dev.assay.experiment.Judgement;
import dev.assay.internal.keys.RequestKeys;
import dev.assay.internal.settings.Key;
import dev.assay.internal.settings.Settings;
import dev.assay.internal.text.Formats;
import dev.assay.soak.internal.cycle.CycleCode;
import dev.assay.soak.internal.cycle.CycleCounts;
import dev.assay.soak.internal.trend.Metric;
import dev.assay.soak.internal.trend.MetricKind;
import dev.assay.soak.internal.trend.ResidentGrowth;
import dev.assay.soak.internal.trend.RunTrends;
import dev.assay.soak.internal.trend.Trend;
import dev.assay.soak.internal.trend.Trend.Course;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Reads a run: what failed, what grows, and whether a clean run proves anything. */
record SoakJudge(Settings settings, GrowthFindings growth, List<String> notes) {
    Judgement judge(SoakObservation seen) {
        RunTrends trends = seen.trends();
        List<Finding> grown = growth.findings(seen, trends);
        Judgement judgement = new StepJudge(settings.map(RequestKeys.JOURNEY))
                .judge(
                        measured(Judgement.of(summary(seen.counts())), seen, trends),
                        seen.requests(),
                        seen.failure().isEmpty() && seen.cutShort().isEmpty());
        for (String note : notes) {
            judgement = judgement.note(note);
        }
        String harmless = seen.harmless().stream()
                .map(Metric::name)
                // The number of some arrays may be harmless, while their size is a leak.
                .filter(name -> trends.on(Course.GROWING).stream()
                        .noneMatch(trend -> trend.metric().name().equals(name)))
                .distinct()
                .limit(3)
                .collect(Collectors.joining(", "));
        if (!harmless.isEmpty()) {
            judgement = judgement.note(
                    harmless + " grew, but in soft references or the constants of classes, which is no leak");
        }
        if (seen.failure().isPresent()) {
            // A run that broke off cannot tell a leak from warm-up, but growth may be why it broke.
            String growing = grown.stream().map(Finding::message).collect(Collectors.joining("\n"));
            return judgement.finding(seen.failure().get().finding().detail("so far", growing));
        }
        if (seen.cutShort().isPresent()) {
            judgement = judgement.doubt(
                    seen.cutShort().get().reason(), seen.cutShort().get().remedy());
        }
        judgement = doubtsOfSettling(seen.evidence().addTo(judgement.findings(grown)), seen.counts());
        if (!trends.isLongEnough()) {
            return judgement.doubt(
                    Formats.count(seen.counts().cycles(), "cycle") + " cannot show a trend",
                    "Run at least 10 cycles after warm-up.");
        }
        return sensitivity(budgets(grown.isEmpty() ? caveats(judgement, trends) : judgement, seen), seen);
    }

    private Judgement budgets(Judgement judgement, SoakObservation seen) {
        Judgement named = judgement;
        for (Key<?> key : List.of(
                SoakGate.CYCLE_TIMEOUT, SoakGate.SETTLE_WITHIN, SoakGate.RETURNS_EACH_CYCLE, SoakGate.RETURNS_AT_END)) {
            named = settings.has(key) ? named.untriedBudget(key.name(), "no control holds up a cycle") : named;
        }
        if (!settings.has(SoakGate.MAX_GROWTH)) {
            return named;
        } else if (!seen.timeline().has(MetricKind.RESIDENT_MEMORY)) {
            return named.doubt("'max-growth' cannot fire, since no process is watched", "Name a 'service' or a 'pid'.");
        }
        long memory = ManagementFactory.getPlatformMXBean(com.sun.management.OperatingSystemMXBean.class)
                .getTotalMemorySize();
        return growth.maxGrowth() < memory
                ? named
                : named.doubt("'max-growth' cannot fire, since this machine has " + Formats.bytes(memory), "Lower it.");
    }

    private static String summary(CycleCounts counts) {
        return Formats.count(counts.cycles(), "cycle")
                + (counts.cuts() == 0 ? "" : ", " + Formats.count(counts.cuts(), "cut"))
                + (counts.futures() == 0 ? "" : ", " + Formats.count(counts.futures(), "future") + " settled");
    }

    private Judgement measured(Judgement judgement, SoakObservation seen, RunTrends trends) {
        CycleCounts counts = seen.counts();
        Judgement measured = judgement.measure("cycles", counts.cycles());
        if (settings.has(SoakGate.SETTLING)) {
            measured = measured.measure("futures", counts.futures()).measure("allowed_errors", counts.excusedFutures());
        }
        if (settings.has(CycleCode.CHURN)) {
            measured = measured.measure("cuts", counts.cuts());
        }
        if (seen.timeline().has(MetricKind.RESIDENT_MEMORY)) {
            double gained =
                    ResidentGrowth.of(seen.timeline(), seen.plannedCycles()).bytes();
            measured = measured.measure("resident_growth_bytes", Math.round(gained));
        }
        if (seen.timeline().has(MetricKind.HEAP)) {
            double leaked = trends.on(Course.GROWING).stream()
                    .filter(trend -> trend.metric().kind().isByClass())
                    .collect(Collectors.toMap(trend -> trend.metric().name(), trends::bytesPerCycle, Math::max))
                    .values()
                    .stream()
                    .reduce(0.0, Double::sum);
            measured = measured.measure("retained_bytes_per_cycle", leaked);
        }
        return measured;
    }

    private static Judgement doubtsOfSettling(Judgement judgement, CycleCounts counts) {
        if (counts.excusedCycles() == counts.cycles()) {
            return judgement.doubt("every cycle threw an allowed error", "Make some cycles succeed.");
        }
        if (counts.futures() > 0 && counts.excusedFutures() == counts.futures()) {
            return judgement.note("every future completed with an allowed error");
        }
        return judgement;
    }

    private static Judgement caveats(Judgement judgement, RunTrends trends) {
        Judgement noted = judgement;
        for (Trend trend : trends.on(Course.NOISY).stream().limit(2).toList()) {
            noted = noted.note(trend.metric() + " varied enough to hide a leak of "
                    + Formats.number(trend.smallestVisible()) + " a cycle");
        }
        for (Trend trend : trends.on(Course.UNDECIDED).stream()
                .filter(trend -> !trend.metric().isJdkClass())
                .limit(2)
                .toList()) {
            noted = noted.note(
                    trend.metric() + " rose in the second half of the run, but not steadily; more cycles would tell");
        }
        return noted;
    }

    private Judgement sensitivity(Judgement judgement, SoakObservation seen) {
        if (settings.has(CycleCode.CHURN) && seen.counts().cuts() == 0) {
            return judgement.doubt("churn never cut a connection", "Give the client the address of the Churn.");
        }
        if (settings.has(SoakGate.SETTLING) && seen.counts().futures() == 0) {
            return judgement.doubt("no cycle registered a future", "Call register on the cycle, or use Soak.of.");
        }
        List<SmallestVisibleLeak> visible = SmallestVisibleLeak.of(seen, growth.maxGrowth());
        if (visible.isEmpty()) {
            return judgement.doubt(
                    "it watched no process",
                    "Name a 'service' to start, or the 'pid' of one that runs. For a server in the test's own JVM,"
                            + " make the request in Soak.of.");
        }
        boolean replaced = seen.evidence().workersReplaced();
        Judgement sized = judgement.wouldCatch(
                visible.stream().limit(2).map(SmallestVisibleLeak::toString).collect(Collectors.joining(", or "))
                        + (replaced ? ", but not in the workers that were replaced" : ""));
        if (replaced) {
            return settings.has(SoakGate.MUST_CATCH)
                    ? sized.doubt(
                            "a leak in the workers that were replaced would pass, despite 'must-catch'",
                            "Have the service keep its workers for this check.")
                    : sized;
        }
        double smallest = visible.get(0).bytesPerCycle().orElse(Double.POSITIVE_INFINITY);
        sized = sized.measure("smallest_leak_bytes_per_cycle", smallest);
        Optional<Long> wanted = settings.find(SoakGate.MUST_CATCH).filter(bytes -> bytes < smallest);
        return wanted.isEmpty()
                ? sized
                : sized.doubt(
                        "the smallest leak that it would catch is " + visible.get(0),
                        "You asked to catch " + Formats.bytes(wanted.get()) + " a cycle. Raise 'cycles'"
                                + (seen.timeline().has(MetricKind.HEAP) ? "." : ", or lower 'max-growth'."));
    }
}
