package dev.assay.load.internal;

import dev.assay.internal.settings.Settings;
import dev.assay.load.internal.judge.Assessment;
import dev.assay.load.internal.seen.Step;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;

/** Looks for the highest rate that keeps the budgets: it doubles until one breaks, and then halves the gap. */
final class RateSearch {
    static final int MAX_PROBES = 40;

    private static final double FIRST_RATE = 100;
    private static final double PRECISION = 1.05;

    interface Prober {
        Step at(double rate) throws InterruptedException;
    }

    private final Settings settings;
    private final Prober prober;
    private final List<Step> probes = new ArrayList<>();

    RateSearch(Settings settings, Prober prober) {
        this.settings = settings;
        this.prober = prober;
    }

    List<Step> run() throws InterruptedException {
        double kept = 0;
        double broken = Double.POSITIVE_INFINITY;
        double rate = settings.find(ShapeKeys.RATE).orElse(FIRST_RATE);
        do {
            if (keeps(rate)) {
                kept = rate;
            } else {
                broken = rate;
            }
            rate = rounded(kept == 0 ? broken / 4 : Double.isInfinite(broken) ? 2 * kept : Math.sqrt(kept * broken));
        } while (broken > kept * PRECISION
                && (kept > 0 || rate >= 1)
                && rate <= ShapeKeys.MAX_RATE
                && probes.size() < MAX_PROBES - 1);
        return List.copyOf(probes);
    }

    /** A probe that the generator spoiled gets one more try. */
    private boolean keeps(double rate) throws InterruptedException {
        Assessment first = probe(rate);
        return (first.isInDoubt() ? probe(rate) : first).isKept();
    }

    private Assessment probe(double rate) throws InterruptedException {
        Step step = prober.at(rate);
        probes.add(step);
        return new Assessment(settings, step, "");
    }

    private static double rounded(double rate) {
        return new BigDecimal(rate, new MathContext(3)).doubleValue();
    }
}
