package dev.assay.soak.internal;

import static java.util.Objects.requireNonNull;

import dev.assay.soak.internal.heap.RetainedAmounts;
import dev.assay.soak.internal.trend.Metric;
import dev.assay.soak.internal.trend.MetricKind;
import dev.assay.soak.internal.trend.Trend;
import java.util.List;
import java.util.Map;

/**
 * What a growing class gained between two heap dumps, and whether that is a leak.
 *
 * @param pooled the bytes that came as a few arrays in each field, as the buffers of a pool's new members do
 * @param cycles how many lie between the dumps, or 0 if there are not two to compare
 * @param whyNoPath what to say if no path holds the gain
 */
record ClassGain(Trend trend, RetainedAmounts gained, long pooled, long cycles, String whyNoPath) {
    /** A trend in steps can rest on earlier ones that are a sixteenth of the last, and a dump counts no headers. */
    private static final int LARGEST_STEP = 32;

    /**
     * A gain tells a leak from a larger cache of the same class. With nothing before, it is all that is held. The holdings
     * must include the class's number of objects.
     */
    static ClassGain between(
            Map<Metric, RetainedAmounts> before, Map<Metric, RetainedAmounts> after, Trend trend, long cycles) {
        Metric metric = trend.metric();
        RetainedAmounts gained =
                requireNonNull(after.get(metric)).less(before.getOrDefault(metric, RetainedAmounts.NONE));
        long pooled = isInBytes(trend) ? pooled(before, after, metric) : 0;
        return new ClassGain(trend, gained, pooled, cycles, "no strong reference was found");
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
                && LARGEST_STEP * gained.loose() >= Math.min((double) gained.firm(), trend.perCycle() * cycles);
    }

    SoakObservation.Clue holder(boolean keepsDump) {
        List<String> path = gained.mainPath();
        return path.isEmpty()
                ? new SoakObservation.Remark(
                        "path", whyNoPath + (keepsDump ? "" : ". Set 'heap-dump: true' to keep the dump."))
                : new SoakObservation.HeldBy(path);
    }

    private static long pooled(Map<Metric, RetainedAmounts> before, Map<Metric, RetainedAmounts> after, Metric metric) {
        RetainedAmounts bytes = byField(after, metric);
        RetainedAmounts arrays = byField(after, metric.objects());
        RetainedAmounts moreBytes = bytes.less(byField(before, metric));
        RetainedAmounts moreArrays = arrays.less(byField(before, metric.objects()));
        return bytes.byPath().keySet().stream()
                .filter(field -> moreArrays.on(field) > 0 && moreArrays.on(field) < Metric.FEW)
                // The older arrays in that field may have grown too.
                .mapToLong(field ->
                        Math.min(moreBytes.on(field), bytes.on(field) * moreArrays.on(field) / arrays.on(field)))
                .filter(amount -> amount > 0)
                .sum();
    }

    private static RetainedAmounts byField(Map<Metric, RetainedAmounts> holdings, Metric metric) {
        return holdings.getOrDefault(metric, RetainedAmounts.NONE).byLastField();
    }

    private static boolean isInBytes(Trend trend) {
        return trend.metric().kind() == MetricKind.BYTES;
    }
}
