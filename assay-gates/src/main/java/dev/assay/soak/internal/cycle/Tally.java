package dev.assay.soak.internal.cycle;

/**
 * What the cycles have done so far.
 *
 * @param excusedCycles those that threw an allowed error
 * @param excusedFutures those that completed with an allowed error
 * @param cuts how often churn cut a connection that was open
 */
public record Tally(long cycles, long excusedCycles, long futures, long excusedFutures, long cuts) {
    public static final Tally NONE = new Tally(0, 0, 0, 0, 0);
}
