package dev.assay.internal.fuzzing.search;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A sample of what the subject compares while it runs one input. It is on for only a few inputs, as it is slow. */
final class ComparisonLog {
    private static final int SLOTS = 1 << 10;
    /** A loop compares without end, and must not crowd out the rest. */
    private static final int SLOTS_PER_BRANCH = 8;

    private static final int LONGEST_TEXT = 256;

    /** One of the two may have come from the input. */
    sealed interface Comparison {}

    /** The probe is the first of the branch that they decide. */
    record Numbers(long left, long right, int probe) implements Comparison {}

    record Selection(int value, BranchTable.Switch cases) implements Comparison {}

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Texts(byte[] left, byte[] right) implements Comparison {}

    /** A text is looked for in a map or a collection, or is matched against a pattern. */
    record Lookup(String text, Object among) implements Comparison {}

    boolean isOn;

    private final @Nullable Comparison[] slots = new Comparison[SLOTS];
    private final List<Integer> filled = new ArrayList<>();
    private int salt;

    /** The salt decides which comparisons are kept if there are too many. */
    synchronized void start(int newSalt) {
        salt = newSalt | 1;
        isOn = true;
    }

    synchronized List<Comparison> stop() {
        isOn = false;
        List<Comparison> kept = new ArrayList<>();
        for (int slot : filled) {
            kept.add(requireNonNull(slots[slot]));
            slots[slot] = null;
        }
        filled.clear();
        return kept;
    }

    void numbers(long left, long right, int probe) {
        put(atBranch(probe, Long.hashCode(31 * left + right)), new Numbers(left, right, probe));
    }

    void selected(int value, BranchTable.Switch cases) {
        if (cases.keys().length > 0) {
            put(atBranch(cases.probes()[0], value), new Selection(value, cases));
        }
    }

    /** It reads only the JDK's own types, so that none of the subject's code runs. */
    void objects(Object left, Object right) {
        if (left.getClass().getClassLoader() != null || right.getClass().getClassLoader() != null) {
            return;
        }
        if (right instanceof String text
                && (left instanceof Map || left instanceof Collection || left instanceof Pattern)) {
            put(text.hashCode() + left.getClass().getName().hashCode(), new Lookup(text, left));
            return;
        }
        byte[] first = bytesOf(left);
        byte[] second = first == null ? null : bytesOf(right);
        if (first != null && second != null && !Arrays.equals(first, second)) {
            put(31 * Arrays.hashCode(first) + Arrays.hashCode(second), new Texts(first, second));
        }
    }

    private static byte @Nullable [] bytesOf(Object value) {
        if (value instanceof byte[] bytes) {
            return Arrays.copyOf(bytes, Math.min(bytes.length, LONGEST_TEXT));
        } else if (value instanceof char[] chars) {
            return bytesOf(CharBuffer.wrap(chars));
        } else if (value instanceof CharSequence text) {
            return text.subSequence(0, Math.min(text.length(), LONGEST_TEXT))
                    .toString()
                    .getBytes(UTF_8);
        }
        return value instanceof Integer || value instanceof Long || value instanceof Character
                ? bytesOf(value.toString())
                : null;
    }

    private int atBranch(int probe, int values) {
        return probe * SLOTS_PER_BRANCH + spread(values, SLOTS_PER_BRANCH);
    }

    private int spread(int hash, int count) {
        return (hash * salt) >>> (Integer.numberOfLeadingZeros(count) + 1);
    }

    private synchronized void put(int hash, Comparison comparison) {
        int slot = spread(hash, SLOTS);
        if (slots[slot] == null) {
            filled.add(slot);
        }
        slots[slot] = comparison;
    }
}
