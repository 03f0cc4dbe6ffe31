package dev.assay.bench.internal.compare;

import dev.assay.bench.internal.subject.SubjectFailed;
import dev.assay.internal.statistics.Ratio;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Takes pairs until they decide, or the time ends.
 *
 * @param least how many pairs come before the first look
 * @param sharpness the sensitivity that a good result samples on for
 */
record Sampler(double limit, int least, double earlyConfidence, double sharpness) {
    /** Looking after every pair would give chance too many tries. */
    private static final double GROWTH_BETWEEN_LOOKS = 1.2;

    /** How far the time has gone. */
    enum Phase {
        /** Too soon to look, however many pairs there are. */
        SETTLING,
        SAMPLING,
        /** Only the least number of pairs, and a confirmation, may still be taken. */
        LATE,
        OVER
    }

    interface Source {
        Pair next(List<Pair> soFar) throws SubjectFailed, IOException, InterruptedException;
    }

    Comparison sample(Source source, Supplier<Phase> clock) throws IOException, InterruptedException {
        try {
            return decide(source, clock);
        } catch (SubjectFailed e) {
            return Comparison.failed(e.finding());
        }
    }

    private Comparison decide(Source source, Supplier<Phase> clock)
            throws SubjectFailed, IOException, InterruptedException {
        List<Pair> pairs = new ArrayList<>();
        double nextLook = least;
        while (true) {
            pairs.add(source.next(pairs));
            Phase phase = clock.get();
            boolean last = phase == Phase.OVER || (phase == Phase.LATE && pairs.size() >= least);
            if (last || (pairs.size() >= nextLook && phase != Phase.SETTLING)) {
                Comparison seen = look(pairs, last ? Comparison.CONFIDENCE : earlyConfidence, source, clock);
                if (last || isDecided(seen)) {
                    return seen;
                }
                pairs.addAll(seen.fresh());
                nextLook = pairs.size() * GROWTH_BETWEEN_LOOKS;
            }
        }
    }

    private Comparison look(List<Pair> pairs, double confidence, Source source, Supplier<Phase> clock)
            throws SubjectFailed, IOException, InterruptedException {
        List<Pair> fresh = new ArrayList<>();
        if (Comparison.of(pairs, fresh, confidence).ratio().against(limit) == Ratio.Standing.BEYOND) {
            do {
                fresh.add(source.next(pairs));
            } while (fresh.size() < Math.max(2, pairs.size() / 4) && clock.get() != Phase.OVER);
        }
        return Comparison.of(pairs, fresh, confidence);
    }

    private boolean isDecided(Comparison seen) {
        return seen.isConfirmedBeyond(limit)
                || (seen.ratio().against(limit) == Ratio.Standing.WITHIN && seen.sensitivity(limit) <= sharpness);
    }
}
