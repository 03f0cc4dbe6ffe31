package dev.assay.internal.fuzzing.search;

import org.jspecify.annotations.Nullable;

/**
 * What a class with branch probes calls. A probe gets the operands and works out the branch itself, so one call both
 * counts the outcome and shows what was compared. A condition counts at its probe if false, and at the next if true.
 */
public final class BranchProbes {
    static final BranchTable TABLE = new BranchTable();
    static final ComparisonLog LOG = new ComparisonLog();
    static final byte[] COUNTS = new byte[BranchTable.CAPACITY];

    private BranchProbes() {}

    /** A count that has reached 128 never falls below it. */
    public static void hit(int probe) {
        int count = COUNTS[probe];
        COUNTS[probe] = (byte) ((count + 1) | (count & 0x80));
    }

    public static void zero(int value, int probe) {
        hit(value == 0 ? probe + 1 : probe);
    }

    public static void negative(int value, int probe) {
        hit(value < 0 ? probe + 1 : probe);
    }

    public static void positive(int value, int probe) {
        hit(value > 0 ? probe + 1 : probe);
    }

    public static void equal(int left, int right, int probe) {
        compare(left, right, left == right, probe);
    }

    public static void less(int left, int right, int probe) {
        compare(left, right, left < right, probe);
    }

    public static void greater(int left, int right, int probe) {
        compare(left, right, left > right, probe);
    }

    public static void absent(@Nullable Object value, int probe) {
        hit(value == null ? probe + 1 : probe);
    }

    @SuppressWarnings("ReferenceEquality") // As in the instruction.
    public static void same(@Nullable Object left, @Nullable Object right, int probe) {
        hit(left == right ? probe + 1 : probe);
    }

    public static void select(int value, int index) {
        BranchTable.Switch cases = TABLE.switchAt(index);
        hit(cases.probeOf(value));
        if (LOG.isOn) {
            LOG.selected(value, cases);
        }
    }

    /** Stands in for the instruction that compares longs. The probe is that of the branch which follows. */
    public static int compareLongs(long left, long right, int probe) {
        if (LOG.isOn) {
            LOG.numbers(left, right, probe);
        }
        return Long.compare(left, right);
    }

    /** A method such as {@code equals} or {@code Map.get} is about to be called. */
    public static void compared(@Nullable Object left, @Nullable Object right) {
        if (LOG.isOn && left != null && right != null) {
            LOG.objects(left, right);
        }
    }

    /** A string is hashed, as it is for a {@code switch}, in the method with this index. */
    public static void hashed(@Nullable String text, int method) {
        if (LOG.isOn && text != null) {
            LOG.objects(TABLE.methodAt(method).constants(), text);
        }
    }

    private static void compare(int left, int right, boolean holds, int probe) {
        hit(holds ? probe + 1 : probe);
        if (LOG.isOn) {
            LOG.numbers(left, right, probe);
        }
    }
}
