package dev.assay.internal.fuzzing.jvm;

import dev.assay.internal.mutation.Probes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Ends an input that hangs. Its thread looks at a counter, so an input pays for no clock. It makes the subject's probes
 * throw, then interrupts, and gives the worker up only if both fail.
 */
final class InputHangWatchdog {
    private static final long TICK_MILLIS = 10;
    private static final int LOOKS = 15;
    private static final int TICKS_TO_INTERRUPT = 3;
    private static final int TICKS_TO_GIVE_UP = 50;

    /** Thrown into a hung input, and given as its outcome. */
    static final class Hung extends Error {
        final List<StackTraceElement[]> looks;
        final Duration limit;
        final boolean cutShort;

        Hung(List<StackTraceElement[]> looks, Duration limit, boolean cutShort) {
            super("ended as a hang", null, false, false);
            this.looks = looks;
            this.limit = limit;
            this.cutShort = cutShort;
        }
    }

    /** An input is cut short once it has spent this long in one of these methods, which have hung before. */
    final Map<String, Duration> patienceIn = new ConcurrentHashMap<>();

    private final LongSupplier classLoads;
    private final Consumer<Hung> onStuck;

    /** Odd while an input runs. */
    private final AtomicLong ticket = new AtomicLong();

    private volatile Thread thread = Thread.currentThread();
    private volatile Duration limit = Duration.ofDays(1);
    private volatile boolean tightened;
    private volatile @Nullable Hung hung;

    InputHangWatchdog(LongSupplier classLoads, Consumer<Hung> onStuck) {
        this.classLoads = classLoads;
        this.onStuck = onStuck;
        Thread watchdog = new Thread(this::watchForEver, "assay-watchdog");
        watchdog.setDaemon(true);
        watchdog.start();
    }

    /** The inputs that follow run on the calling thread, within this limit. */
    void prepare(Duration newLimit) {
        thread = Thread.currentThread();
        limit = newLimit;
    }

    /** Shortens the limit, for the input that is running too. */
    void tighten(Duration newLimit) {
        tightened = true;
        limit = newLimit;
    }

    void inputStarts() {
        ticket.setRelease(ticket.getPlain() + 1);
    }

    /** Null unless the input was ended as a hang. */
    @Nullable
    Hung inputEnded() {
        ticket.setRelease(ticket.getPlain() + 1);
        return hung == null ? null : recover();
    }

    private synchronized @Nullable Hung recover() {
        Hung outcome = hung;
        hung = null;
        Probes.listen(null);
        Thread.interrupted();
        return outcome;
    }

    private void watchForEver() {
        while (true) {
            try {
                watch();
            } catch (OutOfMemoryError full) {
                // The target has filled the heap, and may yet free it and hang.
            }
        }
    }

    private void watch() {
        long seen = 0;
        long loads = 0;
        long since = System.nanoTime();
        while (true) {
            pause(TICK_MILLIS);
            long now = System.nanoTime();
            if (ticket.get() != seen || seen % 2 == 0 || classLoads.getAsLong() != loads) {
                seen = ticket.get();
                loads = classLoads.getAsLong();
                since = now;
            } else if (now - since >= limit.toNanos() || !patienceIn.isEmpty()) {
                StackTraceElement[] stack = thread.getStackTrace();
                if (Arrays.stream(stack).anyMatch(frame -> frame.getMethodName().equals("<clinit>"))) {
                    since = now;
                } else if (now - since >= limit.toNanos()) {
                    end(seen, new Hung(looks(stack), limit, tightened));
                } else {
                    endIfKnown(seen, stack, now - since);
                }
            }
        }
    }

    private void endIfKnown(long running, StackTraceElement[] stack, long nanos) {
        for (int depth = 0; depth < stack.length; depth++) {
            if (nanos
                    >= patienceIn
                            .getOrDefault(CrashClassifier.method(stack[depth]), limit)
                            .toNanos()) {
                StackTraceElement[] below = Arrays.copyOfRange(stack, depth, stack.length);
                end(running, new Hung(List.<StackTraceElement[]>of(below), limit, true));
                return;
            }
        }
    }

    private List<StackTraceElement[]> looks(StackTraceElement[] first) {
        List<StackTraceElement[]> looks = new ArrayList<>(List.<StackTraceElement[]>of(first));
        while (looks.size() < LOOKS) {
            pause(1);
            looks.add(thread.getStackTrace());
        }
        return looks;
    }

    private void end(long running, Hung hang) {
        for (int tick = 0; tick < TICKS_TO_GIVE_UP; tick++) {
            if (!press(running, hang, tick >= TICKS_TO_INTERRUPT)) {
                return;
            }
            pause(tick == 0 ? 1 : TICK_MILLIS);
        }
        onStuck.accept(hang);
    }

    /** Says whether the input is still running. Holding the lock keeps this from landing on the next one. */
    private synchronized boolean press(long running, Hung hang, boolean interrupt) {
        hung = hang;
        if (ticket.get() != running) {
            hung = null;
            Probes.listen(null);
            return false;
        }
        Probes.listen(new Probes.Listener() {
            @Override
            public void enter(String method) {
                turn();
            }

            @Override
            public void turn() {
                if (ticket.get() == running) {
                    throw hang;
                }
            }
        });
        if (interrupt) {
            thread.interrupt();
        }
        return true;
    }

    private static void pause(long millis) {
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(millis));
    }
}
