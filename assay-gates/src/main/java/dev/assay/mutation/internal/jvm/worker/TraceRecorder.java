package dev.assay.mutation.internal.jvm.worker;

import dev.assay.internal.guard.SharedUse;
import dev.assay.internal.guard.SideEffectGuard;
import dev.assay.internal.text.Text;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Splits what the probes and the guard saw in one run among its test methods and the code around them. */
final class TraceRecorder implements TestFramework.Listener {

    /** Adds up the stretches of one method, or of what runs around them all. */
    private static final class Sum {
        private final SortedMap<Integer, Long> counts = new TreeMap<>();
        private final BitSet affected = new BitSet();
        private long steps;
        private long nanos;
        private SharedUse use = SharedUse.NOTHING;
        private @Nullable String failure;

        TestMessages.Trace trace() {
            return new TestMessages.Trace(
                    counts.keySet().stream().mapToInt(Integer::intValue).toArray(),
                    counts.values().stream().mapToLong(Long::longValue).toArray(),
                    affected.stream().toArray(),
                    steps,
                    nanos,
                    use,
                    failure);
        }
    }

    private final long[] counts;
    private final StepCounter steps;
    private final SideEffectGuard guard;
    private final Map<String, Sum> sums = new HashMap<>();
    private final Sum around = new Sum();
    private Sum current = around;
    private long since = System.nanoTime();

    /** Whatever was counted since the last run, as a class was searched for tests, goes to the code around these. */
    TraceRecorder(long[] counts, StepCounter steps, SideEffectGuard guard) {
        this.counts = counts;
        this.steps = steps;
        this.guard = guard;
    }

    @Override
    public synchronized void started(String id) {
        moveTo(sums.computeIfAbsent(id, key -> new Sum()));
    }

    @Override
    public synchronized void finished() {
        moveTo(around);
    }

    @Override
    public synchronized void failed(Throwable thrown) {
        current.failure = Objects.requireNonNullElse(
                current.failure,
                Text.shortened(thrown.toString().lines().findFirst().orElse(""), 120));
    }

    synchronized TestMessages.Measured end() {
        moveTo(around);
        Map<String, TestMessages.Trace> traces = new HashMap<>();
        sums.forEach((id, sum) -> traces.put(id, sum.trace()));
        return new TestMessages.Measured(traces, around.trace());
    }

    private void moveTo(Sum next) {
        current.nanos += System.nanoTime() - since;
        for (int slot = 0; slot < counts.length; slot++) {
            if (counts[slot] != 0) {
                current.counts.merge(slot / 2, counts[slot], Long::sum);
                if (slot % 2 == 1) {
                    current.affected.set(slot / 2);
                }
                counts[slot] = 0;
            }
        }
        current.steps += steps.steps();
        steps.restart();
        current.use = current.use.and(guard.takeSharedUse());
        current = next;
        since = System.nanoTime();
    }
}
