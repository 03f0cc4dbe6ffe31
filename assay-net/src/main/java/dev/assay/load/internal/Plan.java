package dev.assay.load.internal;

import dev.assay.internal.settings.Settings;
import dev.assay.load.internal.drive.Rig;
import dev.assay.load.internal.drive.Stint;
import dev.assay.load.internal.judge.BudgetKeys;
import dev.assay.load.internal.judge.Quantile;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** The shape of the load, with the defaults that depend on other keys worked out. */
record Plan(Settings settings) {
    private static final int FLAT_OUT_CONNECTIONS = 16;
    private static final int ELASTIC_CONNECTIONS = 1000;
    private static final int MOST_THREADS = 4;
    private static final double RATE_A_THREAD = 30_000;
    private static final Duration LEAST_TIMEOUT = Duration.ofSeconds(5);

    Stint stint() {
        List<Double> rates = settings.find(ShapeKeys.RATE).map(List::of).orElse(settings.list(ShapeKeys.RAMP));
        return Stint.of(rates, settings.get(ShapeKeys.DURATION));
    }

    Rig rig(Stint stint) {
        return rig(stint, settings.find(ShapeKeys.CONNECTIONS));
    }

    Rig rig(Stint stint, Optional<Integer> connections) {
        boolean paced = !stint.rates().isEmpty();
        int spare = Math.max(1, Math.min(MOST_THREADS, Runtime.getRuntime().availableProcessors() / 2));
        int needed = paced ? (int) Math.ceil(Collections.max(stint.rates()) / RATE_A_THREAD) : spare;
        return new Rig(
                settings.find(ShapeKeys.THREADS).orElse(Math.min(spare, needed)),
                connections.orElse(paced ? ELASTIC_CONNECTIONS : FLAT_OUT_CONNECTIONS),
                paced && connections.isEmpty(),
                settings.get(ShapeKeys.STREAMS),
                requestTimeout());
    }

    Duration requestTimeout() {
        long largest = Quantile.budgets(settings).values().stream().reduce(0L, Math::max);
        return settings.find(ShapeKeys.REQUEST_TIMEOUT)
                .orElse(Duration.ofNanos(Math.max(LEAST_TIMEOUT.toNanos(), 2 * largest)));
    }

    Optional<Duration> idle() {
        return settings.find(ShapeKeys.IDLE)
                .filter(time -> settings.has(ShapeKeys.IDLE) || settings.has(BudgetKeys.IDLE_CPU));
    }

    /** The least that the real run takes. */
    Duration shortest() {
        int stages = settings.has(ShapeKeys.BASELINE)
                ? 2
                : Math.max(1, settings.list(ShapeKeys.SWEEP).size());
        return stage().multipliedBy(stages).plus(idle().orElse(Duration.ZERO).multipliedBy(2));
    }

    /** The most, if every window ends in timeouts. */
    Duration longest() {
        int stages = settings.get(ShapeKeys.SEARCH)
                ? RateSearch.MAX_PROBES
                : settings.has(ShapeKeys.BASELINE)
                        ? 2 * Alternation.MAX_ROUNDS
                        : Math.max(1, settings.list(ShapeKeys.SWEEP).size());
        return shortest().plus(stage().plus(requestTimeout().multipliedBy(2)).multipliedBy(stages));
    }

    private Duration stage() {
        return settings.get(ShapeKeys.WARM_UP).plus(settings.get(ShapeKeys.DURATION));
    }
}
