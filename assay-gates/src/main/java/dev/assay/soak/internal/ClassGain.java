package dev.assay.soak.internal;

import static java.util.Objects.requireNonNull;

import dev.assay.soak.internal.heap.RetainedAmounts;
import dev.assay.soak.internal.trend.Metric;
import dev.assay.soak.internal.trend.MetricKind;
import dev.assay.soak.internal.trend.Trend;
import java.util.Map;

/**
 * What a growing class gained between two heap dumps, and whether that is a leak.
 *
 * @param pooled the bytes that came as a few arrays on each path, as the buffers of a pool's new members do
 * @param cycles how many lie between the dumps, or 0 if there are not two to compare
 * @param whyNoPath what to say if no path holds the gain
 */
record ClassGain(Trend trend, RetainedAmounts gained, long pooled, long cycles, String whyNoPath) {
    /** A trend in steps can rest on earlier ones that are a sixteenth of the last, and a dump counts no headers. */
    private static final int LARGEST_STEP = 32;

    /** The gains must include those of the class's number of objects. */
    static ClassGain of(Trend trend, Map<Metric, RetainedAmounts> gains, long cycles) {
        RetainedAmounts gained = requireNonNull(gains.get(trend.metric()));
        long pooled = requireNonNull(gains.get(trend.metric().objects())).byPath().entrySet().stream()
                .filter(arrays ->
                        isInBytes(trend) && arrays.getValue() != 0 && Math.abs(arrays.getValue()) < Metric.FEW)
                .mapToLong(arrays -> requireNonNull(gained.byPath().get(arrays.getKey())))
                .sum();
        return new ClassGain(trend, gained, Math.max(0, pooled), cycles, "no strong reference was found");
    }

    static ClassGain unknown(Trend trend, String reason) {
        return new ClassGain(trend, RetainedAmounts.NONE, 0, 0, reason);
    }

    /** Whether loose objects explain a good part of the trend, and the rest is no leak. */
    boolean isHarmless() {
        return gained.loose() >= trend.perCycle() * cycles / 4 && isFirmlyLevel();
    }

    /** Whether what is held for good would not count as a leak by itself. */
    boolean isFirmlyLevel() {
        // Arrays differ in size, so a few that come with a compiled method can weigh more than the threshold.
        double slack = isInBytes(trend) ? gained.loose() / 2.0 : 0;
        return cycles > 0 && gained.firm() - pooled < Math.max(slack, trend.smallestVisible() * cycles / 2);
    }

    /** Whether there are enough loose objects to have made a trend of something that was gained just once. */
    boolean mayBeOneGain() {
        return cycles > 0
                && gained.loose() > 0
                && LARGEST_STEP * gained.loose() >= Math.min(gained.firm(), trend.perCycle() * cycles);
    }

    SoakObservation.Clue holder(boolean keepsDump) {
        return gained.mainPath().isEmpty()
                ? new SoakObservation.Remark(
                        "path", whyNoPath + (keepsDump ? "" : ". Set 'heap-dump: true' to keep the dump."))
                : new SoakObservation.HeldBy(gained.mainPath());
    }

    private static boolean isInBytes(Trend trend) {
        return trend.metric().kind() == MetricKind.BYTES;
    }
}
