package dev.assay.internal.choice;

import java.util.List;

/** The luck of one random case. The stream is SplitMix64, so a seed means the same on every JDK. */
public final class SeededRandom {
    private static final long GOLDEN_GAMMA = 0x9e3779b97f4a7c15L;
    final NumberSampler numbers = new NumberSampler(this);

    private final SubjectConstants constants;
    private int boundsPerHundred;
    private long state;

    SeededRandom(SubjectConstants constants) {
        this.constants = constants;
    }

    void restart(long seed) {
        state = seed;
        // Ten on average. Some cases have no bound in them and some have many, since a uniform mix hides both kinds.
        boundsPerHundred = 5 * below(5);
        numbers.restart();
    }

    /** The seed of one case in a run. */
    public static long seedOfCase(long runSeed, long index) {
        return mix(mix(runSeed) + index);
    }

    public long next() {
        state += GOLDEN_GAMMA;
        return mix(state);
    }

    /** Moves past this many rolls, and gives the state from which {@link #rollAfter} makes them. */
    long skip(int rolls) {
        long before = state;
        state += rolls * GOLDEN_GAMMA;
        return before;
    }

    static long rollAfter(long state, int index) {
        return mix(state + (index + 1) * GOLDEN_GAMMA);
    }

    public int below(int bound) {
        return (int) (((next() >>> 32) * bound) >>> 32);
    }

    public boolean oneIn(int odds) {
        return below(odds) == 0;
    }

    public double fraction() {
        return (next() >>> 11) * 0x1p-53;
    }

    /** Both bounds are included, and may be any distance apart. */
    public long between(long min, long max) {
        return scaled(next(), min, max);
    }

    /** Spreads random bits evenly over a range. */
    static long scaled(long raw, long min, long max) {
        long count = max - min + 1;
        if (count == 0) {
            return raw;
        }
        if (count >>> 32 == 0) {
            return min + (((raw >>> 32) * count) >>> 32);
        }
        return min + Math.multiplyHigh(raw, count) + ((raw >> 63) & count) + ((count >> 63) & raw);
    }

    /** Negative when it is time for a lower bound, positive for an upper one, and otherwise zero. */
    public int bound() {
        int roll = below(100);
        return roll < boundsPerHundred ? -1 : roll < 2 * boundsPerHundred ? 1 : 0;
    }

    /** One of the subject's numbers or a neighbour of it, else any number. */
    public long constantNumber() {
        List<Long> known = constants.numbers();
        return known.isEmpty() ? next() : known.get(below(known.size())) + (oneIn(3) ? between(-1, 1) : 0);
    }

    /** One of the subject's texts, else the empty one. */
    public String constantText() {
        List<String> known = constants.texts();
        return known.isEmpty() ? "" : known.get(below(known.size()));
    }

    double constantReal() {
        List<Long> known = constants.reals();
        return known.isEmpty() || oneIn(4) ? (double) constantNumber() : RealRange.real(known.get(below(known.size())));
    }

    private static long mix(long bits) {
        long mixed = (bits ^ (bits >>> 30)) * 0xbf58476d1ce4e5b9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94d049bb133111ebL;
        return mixed ^ (mixed >>> 31);
    }
}
