package example.property;

import java.util.concurrent.CountDownLatch;

/** Functions with defects that are hard to reach, to repeat or to survive. */
public final class Traps {
    private final StringBuilder shared = new StringBuilder();

    /** Wrong for one number and one word, which only its bytecode gives away. */
    public static boolean accepts(int code, String word) {
        return code != 7_340_033 && !word.equals("sesame-open");
    }

    /** Wrong only behind a series of comparisons, none with a constant that could be tried whole. */
    public static int depth(byte[] key) {
        if (key.length > 4
                && (key[0] ^ 0x55) == 0x13
                && (key[1] ^ 0x55) == 0x27
                && (key[2] ^ 0x55) == 0x61
                && (key[3] ^ 0x55) == 0x0b
                && (key[4] ^ 0x55) == 0x38) {
            return -1;
        }
        return key.length;
    }

    /** Throws one thing from 10 up, and another from 1,000 up. */
    public static int twoDefects(int value) {
        if (value >= 1_000) {
            throw new IllegalStateException("large");
        }
        if (value >= 10) {
            throw new IllegalArgumentException("middling");
        }
        return value;
    }

    /** Does not return from 100 up, unless it is interrupted. */
    public static int stalls(int value) throws InterruptedException {
        if (value >= 100) {
            new CountDownLatch(1).await();
        }
        return value;
    }

    /** The defect: threads share its buffer. */
    @SuppressWarnings("ThreadPriorityCheck") // Yielding widens the race.
    public String bracketed(int value) {
        shared.setLength(0);
        shared.append('[').append(value);
        Thread.yield();
        return shared.append(']').toString();
    }

    public synchronized String bracketedSafely(int value) {
        shared.setLength(0);
        return shared.append('[').append(value).append(']').toString();
    }
}
