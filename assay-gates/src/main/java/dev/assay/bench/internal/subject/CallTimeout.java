package dev.assay.bench.internal.subject;

import dev.assay.internal.figures.SubjectFailed;
import dev.assay.internal.gate.Deadline;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** Limits each call by the check's timeout, and tells a call that hung from one that merely started late. */
public final class CallTimeout {
    /** How long after the timeout a call may start, and how long it then has. The runner waits for twice this. */
    private static final Duration GRACE = Duration.ofSeconds(2);

    private static final int TIMES_THE_SLOWEST = 3;

    /** A call that gives up, with a finding of the kind {@code timeout}, once its limit has passed. */
    public interface Call<T> {
        T make(Duration limit) throws SubjectFailed, IOException, InterruptedException;
    }

    private final Deadline deadline;
    private final Duration warmUp;
    private final AtomicLong slowestNanos = new AtomicLong();

    /** A fork answers only after its warm-up, so a shorter silence says nothing. */
    CallTimeout(Deadline deadline, Duration warmUp) {
        this.deadline = deadline;
        this.warmUp = warmUp;
    }

    /**
     * Makes a call, from any thread.
     *
     * @throws Inconclusive if the time ran out through no fault of this call
     */
    public <T> T watch(Call<T> call) throws SubjectFailed, IOException, InterruptedException {
        return watch(call, Duration.ZERO);
    }

    /** The same, for a warm-up that may go on for this much longer than the user asked. */
    public <T> T watch(Call<T> call, Duration extraWarmUp) throws SubjectFailed, IOException, InterruptedException {
        if (deadline.overdue().compareTo(GRACE) > 0) {
            deadline.requireTimeLeft();
        }
        Duration limit = limit();
        long started = System.nanoTime();
        try {
            T result = call.make(limit);
            slowestNanos.accumulateAndGet(System.nanoTime() - started, Math::max);
            return result;
        } catch (SubjectFailed e) {
            long usualNanos = Math.max(warmUp.plus(extraWarmUp).toNanos(), TIMES_THE_SLOWEST * slowestNanos.get());
            if (e.finding().kind().equals("timeout") && limit.toNanos() <= usualNanos) {
                deadline.requireTimeLeft();
            }
            throw e;
        }
    }

    /** The time that a call has if it starts now. */
    public Duration limit() {
        return Collections.min(List.of(deadline.timeout(), deadline.left().plus(GRACE)));
    }
}
