package dev.assay.bench.internal.compare;

import dev.assay.experiment.Finding;
import dev.assay.internal.statistics.Ratio;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What was seen of the two sides.
 *
 * @param fresh the pairs that were taken only to confirm a bad result in the others
 * @param lastLook whether the time had ended
 */
record Comparison(List<Pair> first, List<Pair> fresh, boolean lastLook, Optional<Finding> failure) {
    /** Each look is another chance to be wrong, so all but the last must be surer. */
    private static final double EARLY_CONFIDENCE = 0.99;

    private static final double LAST_CONFIDENCE = 0.95;

    /** A slowdown one margin past the limit is shown to be so only half the time. */
    private static final double MARGINS_TO_BE_SURE = 1.5;

    /** However steady the samples, a spin cannot be planted more finely than this. */
    static final double FINEST_STEP = 1.01;

    static Comparison of(List<Pair> first, List<Pair> fresh, boolean lastLook) {
        return new Comparison(List.copyOf(first), List.copyOf(fresh), lastLook, Optional.empty());
    }

    static Comparison failed(Finding failure) {
        return new Comparison(List.of(), List.of(), true, Optional.of(failure));
    }

    List<Pair> all() {
        return Stream.concat(first.stream(), fresh.stream()).toList();
    }

    double confidence() {
        return lastLook ? LAST_CONFIDENCE : EARLY_CONFIDENCE;
    }

    Ratio ratio() {
        return Pair.ratioOf(all(), confidence());
    }

    boolean isConfirmedBeyond(double limit) {
        return !fresh.isEmpty()
                && Pair.ratioOf(fresh, confidence()).estimate() > limit
                && ratio().against(limit) == Ratio.Standing.BEYOND;
    }

    /** The least ratio that this many pairs, with this much noise, would reliably show to be beyond the limit. */
    double sensitivity(double limit) {
        return limit * Math.max(FINEST_STEP, Math.pow(ratio().leastShownBeyond(1), MARGINS_TO_BE_SURE));
    }
}
