package dev.assay.internal.fuzzing.search;

import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.random.RandomGenerator;

/** Random choices. */
final class Weighted {
    private Weighted() {}

    /** An index below the count, each as likely as its weight. */
    static int index(RandomGenerator random, int count, IntToDoubleFunction weight) {
        double total = 0;
        for (int index = 0; index < count; index++) {
            total += weight.applyAsDouble(index);
        }
        double left = total * random.nextDouble();
        for (int index = 0; index < count - 1; index++) {
            left -= weight.applyAsDouble(index);
            if (left < 0) {
                return index;
            }
        }
        return count - 1;
    }

    static <T> T any(RandomGenerator random, List<T> items) {
        return items.get(random.nextInt(items.size()));
    }

    /** From 1 to the limit. Each power of two is as likely as the others, so most are small. */
    static int size(RandomGenerator random, int limit) {
        int bits = Integer.SIZE - Integer.numberOfLeadingZeros(limit);
        return 1 + random.nextInt(Math.min(limit, 1 << random.nextInt(bits + 1)));
    }
}
