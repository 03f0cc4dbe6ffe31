package dev.assay.bench.internal.compare;

import dev.assay.bench.internal.subject.SubjectFailed;
import dev.assay.internal.statistics.Centre;
import dev.assay.internal.statistics.Ratio;
import java.io.IOException;
import java.util.List;
import java.util.SplittableRandom;

/** The nanoseconds of one call on each side, taken close together. Each pair is independent of the others. */
record Pair(double baseline, double candidate) {

    /** One side of a pair. */
    interface Side<T> {
        T measure() throws SubjectFailed, IOException, InterruptedException;
    }

    /** Measures both in random order, so that neither gains from going first. The baseline's result comes first. */
    static <T> List<T> inRandomOrder(SplittableRandom random, Side<T> baseline, Side<T> candidate)
            throws SubjectFailed, IOException, InterruptedException {
        if (random.nextBoolean()) {
            return List.of(baseline.measure(), candidate.measure());
        }
        T first = candidate.measure();
        return List.of(baseline.measure(), first);
    }

    static Ratio ratioOf(List<Pair> pairs, double confidence) {
        return Ratio.paired(
                pairs.stream().mapToDouble(Pair::baseline).toArray(),
                pairs.stream().mapToDouble(Pair::candidate).toArray(),
                confidence);
    }

    static double typicalBaseline(List<Pair> pairs) {
        return Centre.of(pairs.stream().mapToDouble(Pair::baseline).toArray()).mean();
    }
}
