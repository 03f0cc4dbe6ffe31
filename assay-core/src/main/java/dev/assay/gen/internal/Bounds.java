package dev.assay.gen.internal;

/** Refuses bounds that admit nothing, where the generator is made. */
public final class Bounds {
    private Bounds() {}

    public static void require(int least, int value, String what) {
        if (value < least) {
            throw new IllegalArgumentException(what + " must be at least " + least + ", not " + value);
        }
    }

    static <T extends Comparable<? super T>> void ordered(T min, T max) {
        if (min.compareTo(max) > 0) {
            throw new IllegalArgumentException("the minimum, " + min + ", is above the maximum, " + max);
        }
    }

    static void sizes(int min, int max) {
        require(0, min, "a size");
        ordered(min, max);
    }
}
