package dev.assay.internal.mutation;

import org.jspecify.annotations.Nullable;

/** What instrumented code calls. It needs only the JDK, and works for the classes of any loader that can see it. */
public final class Probes {
    /** Hears the probes, on whatever thread runs them. It may throw into the code that called. */
    public interface Listener {
        /** A method starts. It is given as {@code com.acme.Codec.decode}. */
        default void enter(String method) {}

        /** A loop turns. */
        default void turn() {}

        /** The place of a mutant is reached. The index is its place among those of the class. */
        default void reach(String className, int index) {}

        /** An exception is about to leave a method, which returns instead if this says so. */
        default boolean swallows(String className, int index) {
            return false;
        }

        /** An assertion of the test runs. Its place is given as {@code com.acme.CodecTest:41}. */
        default void asserting(String place) {}

        /** The place of a mutant of a result is reached. The method returns what this does. */
        default Object result(Object value, String declaredType, String className, int index) {
            return value;
        }
    }

    private static volatile @Nullable Listener listener;

    // These are read on every branch of MutantBranches, and change only between tests.
    private static boolean[] on = {};
    private static long[] counts = {};

    private Probes() {}

    /**
     * Turns these of the {@link MutantBranches} on, and the others off.
     *
     * @param counted for each number n, gets at 2n the times that it was reached to no effect, and at 2n + 1 the others
     */
    public static void choose(long[] counted, int... numbers) {
        boolean[] chosen = new boolean[counted.length / 2];
        for (int number : numbers) {
            chosen[number] = true;
        }
        on = chosen;
        counts = counted;
    }

    public static boolean isOn(int number) {
        counts[2 * number + 1]++;
        return on[number];
    }

    public static boolean isOnIfEqual(int left, int right, int number) {
        counts[2 * number + (left == right ? 1 : 0)]++;
        return on[number];
    }

    public static boolean isOnUnlessEqual(int left, int right, int number) {
        counts[2 * number + (left == right ? 0 : 1)]++;
        return on[number];
    }

    /** Gives the one that listened before. */
    public static @Nullable Listener listen(@Nullable Listener next) {
        Listener before = listener;
        listener = next;
        return before;
    }

    public static void enter(String method) {
        Listener current = listener;
        if (current != null) {
            current.enter(method);
        }
    }

    public static void turn() {
        Listener current = listener;
        if (current != null) {
            current.turn();
        }
    }

    public static void reach(String className, int index) {
        Listener current = listener;
        if (current != null) {
            current.reach(className, index);
        }
    }

    public static void thrown(Exception thrown, String className, int index) throws Exception {
        Listener current = listener;
        if (current == null || !current.swallows(className, index)) {
            throw thrown;
        }
    }

    public static void asserting(String place) {
        Listener current = listener;
        if (current != null) {
            current.asserting(place);
        }
    }

    public static @Nullable Object result(@Nullable Object value, String declaredType, String className, int index) {
        Listener current = listener;
        return current == null || value == null ? value : current.result(value, declaredType, className, index);
    }
}
