package dev.assay.allocation.internal;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.time.Duration;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The threads whose allocations belong to the subject: all but the JVM's, Assay's, and those that the user names. */
final class CountedThreads {
    private static final List<String> HARNESS = List.of("JFR ", "assay-channel", "Common-Cleaner");
    private static final String JVM_GROUP = "system";
    private static final Duration REST = Duration.ofMillis(20);
    private static final int MAX_LOOKS = 50;

    private final List<String> ignored;

    CountedThreads(List<String> ignored) {
        this.ignored = Stream.concat(HARNESS.stream(), ignored.stream()).toList();
    }

    boolean includes(String name, @Nullable String group) {
        return !JVM_GROUP.equals(group) && ignored.stream().noneMatch(name::startsWith);
    }

    /** By all of them that are alive. */
    long bytesAllocated() {
        return bytesOf(ids(true));
    }

    /** Waits, for a second at most, until the others have finished the work that calls left to them. */
    void awaitRest() {
        long before = -1;
        for (int look = 0; look < MAX_LOOKS; look++) {
            long[] others = ids(false);
            long bytes = bytesOf(others);
            if (others.length == 0
                    || (bytes == before
                            && Stream.of(bean().getThreadInfo(others)).noneMatch(CountedThreads::isBusy))) {
                return;
            }
            before = bytes;
            try {
                Thread.sleep(REST.toMillis());
            } catch (InterruptedException e) {
                // Only the subject interrupts this thread.
                before = -1;
            }
        }
    }

    private long[] ids(boolean withThisOne) {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> withThisOne || thread != Thread.currentThread())
                .filter(thread -> includes(thread.getName(), groupOf(thread)))
                .mapToLong(CountedThreads::idOf)
                .toArray();
    }

    @SuppressWarnings("deprecation") // Its successor came with Java 19.
    private static long idOf(Thread thread) {
        return thread.getId();
    }

    private static @Nullable String groupOf(Thread thread) {
        ThreadGroup group = thread.getThreadGroup();
        return group == null ? null : group.getName();
    }

    private static long bytesOf(long[] ids) {
        return LongStream.of(bean().getThreadAllocatedBytes(ids)).sum();
    }

    private static boolean isBusy(@Nullable ThreadInfo thread) {
        return thread != null && thread.getThreadState() == Thread.State.RUNNABLE && !thread.isInNative();
    }

    private static ThreadMXBean bean() {
        return (ThreadMXBean) ManagementFactory.getThreadMXBean();
    }
}
