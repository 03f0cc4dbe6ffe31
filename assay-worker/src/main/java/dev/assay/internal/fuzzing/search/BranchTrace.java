package dev.assay.internal.fuzzing.search;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.BitSet;

/** The probes that one input ran, and how often. It is used again for each input. */
final class BranchTrace {
    private static final VarHandle EIGHT = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private int[] items = new int[256];
    private int size;

    /** Reads what has run since the last call. */
    void take() {
        size = 0;
        int probes = BranchProbes.TABLE.size();
        for (int first = 0; first < probes; first += Long.BYTES) {
            long counts = (long) EIGHT.get(BranchProbes.COUNTS, first);
            if (counts != 0) {
                EIGHT.set(BranchProbes.COUNTS, first, 0L);
            }
            while (counts != 0) {
                int shift = Long.numberOfTrailingZeros(counts) & -Byte.SIZE;
                add(first + shift / Byte.SIZE, (int) (counts >>> shift) & 0xff);
                counts &= ~(0xffL << shift);
            }
        }
    }

    void add(int probe, int count) {
        if (size == items.length) {
            items = Arrays.copyOf(items, 2 * size);
        }
        items[size++] = probe << Byte.SIZE | count;
    }

    int size() {
        return size;
    }

    /** The probes are in ascending order. */
    int probe(int index) {
        return items[index] >>> Byte.SIZE;
    }

    int count(int index) {
        return items[index] & 0xff;
    }

    BitSet probes() {
        BitSet probes = new BitSet();
        for (int index = 0; index < size; index++) {
            probes.set(probe(index));
        }
        return probes;
    }
}
