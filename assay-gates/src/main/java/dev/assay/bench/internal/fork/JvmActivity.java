package dev.assay.bench.internal.fork;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.stream.LongStream;

/**
 * Running totals of what makes a young JVM slower than it will be.
 *
 * @param background the CPU time outside Java threads, which is mostly the compiler's. The JVM's own count of that
 *     stands still until a compilation ends, which can take half a second.
 * @param heapTouched the most that the heap has held. The first use of a page can cost ten times the work done in it.
 */
record JvmActivity(long nanoTime, long background, long heapTouched) {
    /** Of one core. Systems count a process's time in ticks of 10 ms or more. */
    private static final double QUIET_SHARE = 0.17;

    private static final double QUIET_BYTES_A_SECOND = 40e6;

    static JvmActivity now() {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        long ofThreads = LongStream.of(threads.getAllThreadIds())
                .map(id -> Math.max(0, threads.getThreadCpuTime(id)))
                .sum();
        Duration all = ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO);
        long touched = ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .mapToLong(pool -> pool.getPeakUsage().getUsed())
                .sum();
        return new JvmActivity(System.nanoTime(), all.toNanos() - ofThreads, touched);
    }

    boolean isQuietSince(JvmActivity earlier) {
        long nanos = nanoTime - earlier.nanoTime;
        return background - earlier.background <= QUIET_SHARE * nanos
                && heapTouched - earlier.heapTouched <= QUIET_BYTES_A_SECOND * nanos / 1e9;
    }
}
