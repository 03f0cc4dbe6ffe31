package dev.assay.experiment;

import dev.assay.Check;

/** A check of your own making, which gets the same verdicts and reports as any other. */
public final class Custom extends Check<Custom> {
    @SuppressWarnings("UnusedVariable") // Builders reads it.
    private final Experiment<?> experiment;

    private Custom(Experiment<?> experiment) {
        this.experiment = experiment;
    }

    public static Custom of(Experiment<?> experiment) {
        return new Custom(experiment);
    }
}
