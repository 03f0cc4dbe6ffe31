package dev.assay.internal.coverage;

import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** What a class with line probes calls. It needs only the JDK, so that the classes of any loader can see it. */
public final class LineProbes {
    private static final int PAGE_BITS = 12;
    private static final int PAGE_SIZE = 1 << PAGE_BITS;
    private static final int MOST_ESCAPING = 16;

    // Threads may lose each other's counts, but never the fact that a probe ran.
    private static final int[][] COUNTS = new int[PAGE_SIZE][];
    private static final Queue<Integer> FIRST_HITS = new ConcurrentLinkedQueue<>();
    private static final Deque<Throwable> ESCAPING = new ConcurrentLinkedDeque<>();
    private static final AtomicReference<@Nullable Throwable> CAUGHT = new AtomicReference<>();

    private LineProbes() {}

    /** Makes room for a probe, before any class has it. */
    public static synchronized void reserve(int probe) {
        if (COUNTS[probe >>> PAGE_BITS] == null) {
            COUNTS[probe >>> PAGE_BITS] = new int[PAGE_SIZE];
        }
    }

    public static void hit(int probe) {
        if (COUNTS[probe >>> PAGE_BITS][probe & (PAGE_SIZE - 1)]++ == 0) {
            FIRST_HITS.add(probe);
        }
    }

    /** An exception leaves a method. */
    public static void escapes(Throwable thrown) {
        if (!thrown.equals(ESCAPING.peekLast())) {
            ESCAPING.add(thrown);
        }
        if (ESCAPING.size() > MOST_ESCAPING) {
            ESCAPING.poll();
        }
    }

    /** A {@code catch} block starts. */
    public static void caught(Throwable thrown) {
        ESCAPING.remove(thrown);
        CAUGHT.set(thrown);
    }

    /** How often each probe has run since the last call, in the order in which they first did. */
    public static Map<Integer, Integer> takeHits() {
        Map<Integer, Integer> hits = new LinkedHashMap<>();
        // A busy thread could fill the queue as fast as it empties.
        for (int left = FIRST_HITS.size(); left > 0; left--) {
            hits.put(FIRST_HITS.remove(), 1);
        }
        for (int page = 0; page < COUNTS.length && COUNTS[page] != null; page++) {
            int[] counts = COUNTS[page];
            for (int index = 0; index < PAGE_SIZE; index++) {
                if (counts[index] != 0) {
                    hits.put(page << PAGE_BITS | index, counts[index]);
                    counts[index] = 0;
                }
            }
        }
        return hits;
    }

    /** The last exception since the last call that the subject let out, or else the last that it caught. */
    public static @Nullable Throwable takeThrown() {
        Throwable escaped = ESCAPING.peekLast();
        ESCAPING.clear();
        Throwable caught = CAUGHT.getAndSet(null);
        return escaped == null ? caught : escaped;
    }
}
