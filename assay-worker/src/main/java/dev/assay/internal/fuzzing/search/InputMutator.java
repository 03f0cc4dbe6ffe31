package dev.assay.internal.fuzzing.search;

import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;

/** Makes one or a few edits to an input. Kinds of edit that have led to new branches are chosen more often. */
final class InputMutator {
    private static final int MOST_STACKED = 8;
    private static final int ATTEMPTS = 16;
    /** Older results count half as much each time that a kind of edit has had so many tries. */
    private static final int MEMORY = 1 << 13;

    private static final int PRIOR_TRIES = 200;
    private static final int DRAWS_PER_WEIGHING = 256;

    /** One kind of change. It gives the same array if it does not apply, and never writes to it. */
    interface Edit {
        byte[] apply(byte[] input);
    }

    private final RandomGenerator random;
    private final int maxLength;
    private final List<Edit> edits;
    private final double[] tries;
    private final double[] successes;
    private final double[] weightsUpTo;
    private final int[] used = new int[MOST_STACKED];
    private int usedCount;
    private long draws;

    InputMutator(RandomGenerator random, int maxLength, List<Edit> edits) {
        this.random = random;
        this.maxLength = maxLength;
        this.edits = edits;
        this.tries = new double[edits.size()];
        this.successes = new double[edits.size()];
        this.weightsUpTo = new double[edits.size()];
    }

    byte[] mutate(byte[] parent) {
        int wanted = Math.min(MOST_STACKED, 1 + Integer.numberOfTrailingZeros(random.nextInt()));
        byte[] input = parent;
        usedCount = 0;
        for (int attempt = 0; attempt < ATTEMPTS && usedCount < wanted; attempt++) {
            int kind = nextKind();
            byte[] edited = edits.get(kind).apply(input);
            if (edited.length <= maxLength && !Arrays.equals(edited, input)) {
                used[usedCount++] = kind;
                input = edited;
            } else {
                tries[kind]++;
            }
        }
        return input;
    }

    /** Tells it what the last input brought, and how many usual inputs could have run in its time. */
    void reward(InputPool.Gain gain, double cost) {
        double success = switch (gain) {
            case NEW_BRANCH -> 1;
            case NEW_COUNT -> 0.1;
            case SHORTER, NONE -> 0;
        };
        for (int index = 0; index < usedCount; index++) {
            tries[used[index]] += cost / usedCount;
            successes[used[index]] += success / usedCount;
        }
    }

    private int nextKind() {
        if (draws++ % DRAWS_PER_WEIGHING == 0) {
            weigh();
        }
        int found = Arrays.binarySearch(weightsUpTo, random.nextDouble() * weightsUpTo[edits.size() - 1]);
        return found < 0 ? -found - 1 : found;
    }

    private void weigh() {
        double total = 0;
        for (int kind = 0; kind < edits.size(); kind++) {
            if (tries[kind] > MEMORY) {
                tries[kind] /= 2;
                successes[kind] /= 2;
            }
            total += (successes[kind] + 1) / (tries[kind] + PRIOR_TRIES);
            weightsUpTo[kind] = total;
        }
    }
}
