package dev.assay.soak.internal.trend;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Every series of a run, sampled at the same cycles. */
public final class Timeline {
    private final long[] cycles;
    private final Map<Series, long[]> values;

    public Timeline(long[] cycles, Map<Series, long[]> values) {
        this.cycles = cycles;
        this.values = values;
    }

    public Set<Series> series() {
        return Collections.unmodifiableSet(values.keySet());
    }

    public boolean has(Kind kind) {
        return values.containsKey(Series.of(kind));
    }

    public int samples() {
        return cycles.length;
    }

    /** The samples of a series, which are all 0 if it never appeared. */
    public Curve curve(Series series) {
        long[] sampled = values.get(series);
        return new Curve(cycles, sampled == null ? new long[cycles.length] : sampled);
    }

    /** The same run, as if a series had also gained this much in each cycle. */
    public Timeline withGrowth(Series series, double perCycle) {
        Curve grown = curve(series).withGrowth(perCycle);
        Map<Series, long[]> changed = new HashMap<>(values);
        changed.put(
                series, IntStream.range(0, samples()).mapToLong(grown::value).toArray());
        return new Timeline(cycles, changed);
    }
}
