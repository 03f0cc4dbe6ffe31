package dev.assay.soak.internal;

import dev.assay.internal.text.Formats;
import dev.assay.soak.internal.trend.LeakSensitivity;
import dev.assay.soak.internal.trend.Metric;
import dev.assay.soak.internal.trend.MetricKind;
import dev.assay.soak.internal.trend.ResidentGrowth;
import dev.assay.soak.internal.trend.Timeline;
import dev.assay.soak.internal.watched.PlantedLeak;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;

/** The smallest growth of one metric that a run would report. It is both the sensitivity and the size of a control. */
record SmallestVisibleLeak(Metric metric, double perCycle) {
    /** The heap, and for a service its other resources too. Gauges stand in where no process is watched. */
    static List<SmallestVisibleLeak> of(SoakObservation seen, long maxGrowth) {
        Timeline timeline = seen.timeline();
        List<SmallestVisibleLeak> all = new ArrayList<>();
        if (timeline.has(MetricKind.HEAP)) {
            all.add(byTrend(PlantedLeak.METRIC, timeline));
        }
        if (timeline.has(MetricKind.RESIDENT_MEMORY)) {
            double perCycle = ResidentGrowth.of(timeline, seen.plannedCycles()).smallestLeak(maxGrowth);
            all.add(new SmallestVisibleLeak(Metric.of(MetricKind.RESIDENT_MEMORY), perCycle));
            all.add(byTrend(Metric.of(MetricKind.DESCRIPTORS), timeline));
            all.add(byTrend(Metric.of(MetricKind.THREADS), timeline));
        }
        return all.isEmpty() ? ofGauges(timeline) : all;
    }

    static List<SmallestVisibleLeak> ofGauges(Timeline timeline) {
        return timeline.metrics().stream()
                .filter(metric -> metric.kind() == MetricKind.GAUGE)
                .sorted(Comparator.comparing(Metric::name))
                .map(gauge -> byTrend(gauge, timeline))
                .toList();
    }

    OptionalDouble bytesPerCycle() {
        return switch (metric.kind()) {
            case OBJECTS -> OptionalDouble.of(perCycle * PlantedLeak.BYTES);
            case RESIDENT_MEMORY -> OptionalDouble.of(perCycle);
            default -> OptionalDouble.empty();
        };
    }

    @Override
    public String toString() {
        String pace = perCycle > 0.5 ? " a cycle" : " every " + Formats.count((long) (1 / perCycle), "cycle");
        return switch (metric.kind()) {
            case OBJECTS -> "one object retained" + pace;
            case DESCRIPTORS -> "one descriptor" + pace;
            case THREADS -> "one thread" + pace;
            case RESIDENT_MEMORY -> GrowthFindings.bytes(perCycle) + " of resident memory a cycle";
            default -> "a rise of " + Formats.number(perCycle) + " a cycle in " + metric;
        };
    }

    private static SmallestVisibleLeak byTrend(Metric metric, Timeline timeline) {
        return new SmallestVisibleLeak(metric, LeakSensitivity.of(metric, timeline));
    }
}
