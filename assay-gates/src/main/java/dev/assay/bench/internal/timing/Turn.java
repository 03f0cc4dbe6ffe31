package dev.assay.bench.internal.timing;

import dev.assay.internal.platform.RunQueue;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;

/**
 * A short spell of calls on one thread.
 *
 * @param running how much of the time the thread had a processor
 * @param queued how much of it the thread waited for one
 */
public record Turn(long calls, long nanos, long running, long queued) {
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    public static Turn take(Loop loop, long nanos, double spinNanos) throws Exception {
        long ran = THREADS.getCurrentThreadCpuTime();
        long queued = RunQueue.waitedNanos();
        long started = System.nanoTime();
        long calls = loop.callFor(nanos, spinNanos);
        long elapsed = System.nanoTime() - started;
        long waited = RunQueue.waitedNanos() - queued;
        return new Turn(calls, elapsed, THREADS.getCurrentThreadCpuTime() - ran, waited);
    }

    /** Whether the thread did all the work itself, and so waited for nothing but a processor. */
    public boolean neverBlocked() {
        return running + queued >= 0.9 * nanos;
    }

    public double nanosPerCall(boolean withoutQueue) {
        // A wait that fell just outside the turn is in the count too, but the turn took no less than it ran.
        return (double) Math.max(1, withoutQueue ? Math.max(nanos - queued, Math.min(running, nanos)) : nanos) / calls;
    }
}
