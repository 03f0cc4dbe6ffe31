package dev.assay.internal.choice;

/**
 * The whole numbers of one random case. Each is drawn evenly from a band, such as a bound alone or the numbers near zero.
 * Choosing the band is most of the cost, so a long run from one range mixes a few bands, and only now and then changes one.
 */
final class NumberSampler {
    private static final int BANDS = 8;
    private static final int NUMBERS_BETWEEN_CHANGES = 32;
    private static final int REMEMBERED = 8;

    private final SeededRandom dice;
    private final long[] lows = new long[BANDS];
    private final long[] highs = new long[BANDS];
    private final long[] earlier = new long[REMEMBERED];
    private int count;

    private long min;
    private long max;

    /** How many numbers in a row have had this range. */
    private int run;

    NumberSampler(SeededRandom dice) {
        this.dice = dice;
    }

    void restart() {
        count = 0;
        run = 0;
    }

    /** The range must have numbers between its bounds. */
    long sample(long least, long most) {
        if (least != min || most != max) {
            min = least;
            max = most;
            run = 0;
        }
        long roll = dice.next();
        int band = run < BANDS ? run : (int) roll & (BANDS - 1);
        if (run < BANDS || (run & (NUMBERS_BETWEEN_CHANGES - 1)) == 0) {
            choose(band);
        }
        run++;
        long number = SeededRandom.scaled(roll, lows[band], highs[band]);
        earlier[count++ & (REMEMBERED - 1)] = number;
        return number;
    }

    /**
     * Does what {@link #sample} would, with no branch, at every second position until a band is due to change. The last
     * range must hold at most 2^32 numbers. Gives the position at which it stopped.
     */
    int continueRun(long[] choices, int first, int end) {
        int stop = Math.min(end, first + 2 * (run < BANDS ? 0 : -run & (NUMBERS_BETWEEN_CHANGES - 1)));
        int rolls = (stop - first + 1) / 2;
        long state = dice.skip(rolls);
        for (int index = 0; index < rolls; index++) {
            long roll = SeededRandom.rollAfter(state, index);
            int band = (int) roll & (BANDS - 1);
            choices[first + 2 * index] = lows[band] + (((roll >>> 32) * (highs[band] - lows[band] + 1)) >>> 32);
        }
        for (int index = Math.max(0, rolls - REMEMBERED); index < rolls; index++) {
            earlier[(count + index) & (REMEMBERED - 1)] = choices[first + 2 * index];
        }
        count += rolls;
        run += rolls;
        return first + 2 * rolls;
    }

    private void choose(int band) {
        int bound = dice.bound();
        if (bound != 0) {
            lows[band] = bound < 0 ? min : max;
            highs[band] = lows[band];
            return;
        }
        long simplest = Math.max(min, Math.min(max, 0));
        long power = 1L << dice.below(Math.min(Long.SIZE - 1, ChoiceDomain.bitLength(max - min)));
        // A bound with no reach stands for the whole range.
        long centre = min;
        long reach = 0;
        switch (dice.below(16)) {
            case 0 -> centre = simplest;
            case 1, 2 -> {
                centre = simplest;
                reach = 8;
            }
            case 3 -> centre = earlierNumber();
            case 4 -> {
                centre = earlierNumber();
                reach = 2;
            }
            case 5 -> centre = dice.constantNumber();
            case 6 -> {
                centre = min < simplest && (max == simplest || dice.oneIn(2)) ? -power : power;
                reach = 1;
            }
            case 7 -> centre = dice.oneIn(2) ? dice.constantNumber() : dice.oneIn(2) ? min + 1 : max - 1;
            case 8, 9, 10, 11 -> {
                centre = simplest;
                reach = power;
            }
            default -> {}
        }
        boolean usable = reach == 0 ? centre > min && centre < max : centre >= min && centre <= max;
        lows[band] = usable && Long.compareUnsigned(centre - min, reach) > 0 ? centre - reach : min + 1;
        highs[band] = usable && Long.compareUnsigned(max - centre, reach) > 0 ? centre + reach : max - 1;
    }

    private long earlierNumber() {
        return count == 0 ? dice.next() : earlier[dice.below(Math.min(count, REMEMBERED))];
    }
}
