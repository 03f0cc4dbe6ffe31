package dev.assay.internal.statistics;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;

/** Nearest-rank percentiles: each is a value that was really seen, never one between two. */
public final class Percentiles {
    private final double[] sorted;

    private Percentiles(double[] sorted) {
        this.sorted = sorted;
    }

    /** The percentiles of at least one value. */
    public static Percentiles of(double... values) {
        if (values.length == 0) {
            throw new IllegalArgumentException("there are no values");
        }
        double[] sorted = values.clone();
        Arrays.sort(sorted);
        return new Percentiles(sorted);
    }

    /** The least value that at least this percentage of the values do not exceed. */
    public double at(double percent) {
        // In binary, 7% of 100 is a little over 7, which would round up to the wrong rank.
        int rank = BigDecimal.valueOf(percent)
                .multiply(BigDecimal.valueOf(sorted.length))
                .divide(BigDecimal.valueOf(100), 0, RoundingMode.CEILING)
                .intValueExact();
        return sorted[Math.max(rank, 1) - 1];
    }

    public double median() {
        return at(50);
    }
}
