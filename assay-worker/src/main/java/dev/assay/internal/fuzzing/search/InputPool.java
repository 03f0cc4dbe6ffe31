package dev.assay.internal.fuzzing.search;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * The inputs that are worth mutating. For each probe it keeps the shortest input that runs it. It also keeps each input
 * that runs some probe a new number of times, counted in powers of two.
 */
final class InputPool {
    private static final int ONE_LOOP_TURN_IN = 5;
    /** The pool shares the subject's heap. */
    private static final int MOST_BYTES_FOR_COUNTS = 32 << 20;

    private static final int ONE_VARIANT_IN = 4;
    private static final int RUNS_PER_VARIANT = 8;

    enum Gain {
        NONE,
        SHORTER,
        NEW_COUNT,
        NEW_BRANCH
    }

    static final class Entry {
        final byte[] input;
        /** How many probes it is the shortest input for. */
        private int owned;

        private final boolean isSample;
        private boolean hasNewCount;
        private long rarest;
        private int rarestProbe;
        private long mutations;

        private Entry(byte[] input, boolean isSample) {
            this.input = input;
            this.isSample = isSample;
        }

        private boolean isNeeded() {
            return owned > 0 || hasNewCount || isSample;
        }
    }

    private final List<Entry> entries = new ArrayList<>();
    private @Nullable Entry[] shortest = {};
    /** A recent input for each probe. The shortest may have no room for what the next branch needs. */
    private byte[][] variants = {};

    private int[] lengths = {};
    private byte[] countsSeen = {};
    /** How many inputs have run each probe. */
    private long[] runs = {};

    private int covered;
    private long bytesForCounts;

    /** Keeps the input if it adds something, or if it is a sample of the user's, which may show how to write more. */
    Gain offer(byte[] input, BranchTrace trace, boolean isSample) {
        if (trace.size() > 0 && trace.probe(trace.size() - 1) >= lengths.length) {
            grow(2 * trace.probe(trace.size() - 1) + 1);
        }
        Entry entry = new Entry(input, isSample);
        int coveredBefore = covered;
        boolean newCount = false;
        for (int index = 0; index < trace.size(); index++) {
            int probe = trace.probe(index);
            int count = Integer.highestOneBit(trace.count(index));
            if (runs[probe]++ % RUNS_PER_VARIANT == 0) {
                variants[probe] = input;
            }
            if ((countsSeen[probe] & count) == 0) {
                countsSeen[probe] |= (byte) count;
                newCount = true;
            }
            if (input.length < lengths[probe]) {
                own(probe, entry);
            }
        }
        Gain gain = covered > coveredBefore
                ? Gain.NEW_BRANCH
                : newCount ? Gain.NEW_COUNT : entry.owned > 0 ? Gain.SHORTER : Gain.NONE;
        entry.hasNewCount = gain == Gain.NEW_COUNT && bytesForCounts < MOST_BYTES_FOR_COUNTS;
        bytesForCounts += entry.hasNewCount ? input.length : 0;
        if (entry.isNeeded()) {
            entries.add(entry);
        }
        return gain;
    }

    int coveredProbes() {
        return covered;
    }

    boolean covers(int probe) {
        return probe < countsSeen.length && countsSeen[probe] != 0;
    }

    boolean isEmpty() {
        return entries.isEmpty();
    }

    /** All but the samples. */
    List<byte[]> inputs() {
        return live().stream()
                .filter(entry -> !entry.isSample)
                .map(entry -> entry.input)
                .toList();
    }

    byte[] any(RandomGenerator random) {
        return Weighted.any(random, entries).input;
    }

    /** An input to mutate so many times. The rarer a branch, the more turns go to the shortest input that takes it. */
    byte[] choose(RandomGenerator random, int mutations) {
        live().forEach(entry -> entry.rarest = Long.MAX_VALUE / 2);
        for (int probe = 0; probe < shortest.length; probe++) {
            Entry owner = shortest[probe];
            if (owner != null && runs[probe] < owner.rarest) {
                owner.rarest = runs[probe];
                owner.rarestProbe = probe;
            }
        }
        boolean byRarity = random.nextInt(ONE_LOOP_TURN_IN) != 0;
        Entry chosen = entries.get(Weighted.index(random, entries.size(), index -> {
            Entry entry = entries.get(index);
            return 1.0 / ((byRarity ? entry.rarest : mutations) + entry.mutations);
        }));
        chosen.mutations += mutations;
        return chosen.owned > 0 && random.nextInt(ONE_VARIANT_IN) == 0 ? variants[chosen.rarestProbe] : chosen.input;
    }

    private List<Entry> live() {
        entries.removeIf(entry -> !entry.isNeeded());
        return entries;
    }

    private void own(int probe, Entry entry) {
        Entry before = shortest[probe];
        if (before == null) {
            covered++;
        } else {
            before.owned--;
        }
        entry.owned++;
        shortest[probe] = entry;
        lengths[probe] = entry.input.length;
    }

    private void grow(int probes) {
        int before = lengths.length;
        shortest = Arrays.copyOf(shortest, probes);
        variants = Arrays.copyOf(variants, probes);
        countsSeen = Arrays.copyOf(countsSeen, probes);
        runs = Arrays.copyOf(runs, probes);
        lengths = Arrays.copyOf(lengths, probes);
        Arrays.fill(lengths, before, probes, Integer.MAX_VALUE);
    }
}
