package dev.assay.soak.internal.trend;

/**
 * What resident memory gained after warm-up. It has a budget, since allocators keep and return memory as they like.
 *
 * @param bytes over as many cycles as were planned, less the first tenth
 */
public record ResidentGrowth(double bytes, double cycles) {
    /** In overtime the stretch that counts moves on, so a cache that has filled drops out of it and a leak does not. */
    public static ResidentGrowth of(Timeline timeline, long plannedCycles) {
        long budgeted = plannedCycles - plannedCycles / 10;
        MetricSamples run =
                timeline.curve(Metric.of(MetricKind.RESIDENT_MEMORY)).until(2 * plannedCycles);
        MetricSamples counted = run.from(Math.min(run.lastCycle() - budgeted, run.lastCycle() / 2));
        double cycles = Math.max(1, Math.min(budgeted, counted.span()));
        return new ResidentGrowth(counted.rise() * cycles / Math.max(1, counted.span()), cycles);
    }

    /** In bytes a cycle, over the second half of the run so far. */
    public static double latestPace(Timeline timeline) {
        return timeline.curve(Metric.of(MetricKind.RESIDENT_MEMORY))
                .secondHalf()
                .slope();
    }

    public double perCycle() {
        return bytes / cycles;
    }

    /** The smallest leak a cycle that exceeds a budget. What was gained may be part of that leak, so it is not counted. */
    public double smallestLeak(long budget) {
        return (budget - Math.min(0, bytes) + 2) / cycles;
    }
}
