package dev.assay.mutation.internal.jvm.worker;

import dev.assay.internal.mutation.MutantRun;
import dev.assay.internal.mutation.Probes;
import java.time.Duration;

/** Counts calls and turns of loops, and ends a test that takes far more than it did with no mutant. */
final class StepCounter implements Probes.Listener {
    private static final long STEPS_BETWEEN_LOOKS = 10_000;

    // Threads may lose each other's counts, which a rough limit can bear.
    private long steps;
    private long limit = Long.MAX_VALUE;
    private long notBefore = System.nanoTime();

    void restart() {
        restart(Long.MAX_VALUE, Duration.ZERO);
    }

    /** For the time of grace there is no limit, so that a mutant which only undoes a cache is not taken for endless. */
    void restart(long newLimit, Duration grace) {
        steps = 0;
        limit = newLimit;
        notBefore = System.nanoTime() + grace.toNanos();
    }

    long steps() {
        return steps;
    }

    /** The test may have caught the error that was meant to end it. */
    boolean isOverLimit() {
        return steps > limit;
    }

    @Override
    public void enter(String method) {
        turn();
    }

    @Override
    public void turn() {
        if (++steps > limit) {
            if (System.nanoTime() - notBefore >= 0) {
                throw new MutantRun.EndlessLoop();
            }
            limit = steps + STEPS_BETWEEN_LOOKS;
        }
    }
}
