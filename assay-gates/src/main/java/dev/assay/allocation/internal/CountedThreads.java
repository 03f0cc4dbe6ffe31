package dev.assay.allocation.internal;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The threads whose allocations belong to the subject: all but the JVM's, Assay's, and those that the user names. */
final class CountedThreads {
    private static final List<String> HARNESS = List.of("JFR ", "assay-channel", "Common-Cleaner");
    private static final String JVM_GROUP = "system";
    private static final Duration REST = Duration.ofMillis(20);
    private static final int MAX_LOOKS = 50;
    private static final int LAST_LOOKS = 3;

    private final List<String> ignored;

    CountedThreads(List<String> ignored) {
        this.ignored = Stream.concat(HARNESS.stream(), ignored.stream()).toList();
    }

    boolean includes(String name, @Nullable String group) {
        return !JVM_GROUP.equals(group) && ignored.stream().noneMatch(name::startsWith);
    }

    /** By all of them that are alive. */
    long bytesAllocated() {
        return LongStream.of(bean().getThreadAllocatedBytes(ids(alive()))).sum();
    }

    /**
     * Waits, for a second at most, until the others have finished the work that calls left to them.
     *
     * @return the names of those that were still allocating when that time ended
     */
    List<String> awaitRest() {
        Map<Thread, Long> before = Map.of();
        Set<Thread> unfinished = new HashSet<>();
        for (int look = 0; look < MAX_LOOKS; look++) {
            List<Thread> others = alive().stream()
                    .filter(thread -> thread != Thread.currentThread())
                    .toList();
            Map<Thread, Long> now = others.stream()
                    .collect(
                            Collectors.toMap(thread -> thread, thread -> bean().getThreadAllocatedBytes(idOf(thread))));
            if (others.isEmpty()
                    || (now.equals(before)
                            && Stream.of(bean().getThreadInfo(ids(others))).noneMatch(CountedThreads::isBusy))) {
                return List.of();
            }
            if (look >= MAX_LOOKS - LAST_LOOKS) {
                Map<Thread, Long> earlier = before;
                others.stream()
                        .filter(thread -> !Objects.equals(now.get(thread), earlier.get(thread)))
                        .forEach(unfinished::add);
            }
            before = now;
            try {
                Thread.sleep(REST.toMillis());
            } catch (InterruptedException e) {
                // Only the subject interrupts this thread.
                before = Map.of();
            }
        }
        return unfinished.stream().map(Thread::getName).sorted().toList();
    }

    private List<Thread> alive() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> includes(thread.getName(), groupOf(thread)))
                .toList();
    }

    private static long[] ids(List<Thread> threads) {
        return threads.stream().mapToLong(CountedThreads::idOf).toArray();
    }

    @SuppressWarnings("deprecation") // Its successor came with Java 19.
    private static long idOf(Thread thread) {
        return thread.getId();
    }

    private static @Nullable String groupOf(Thread thread) {
        ThreadGroup group = thread.getThreadGroup();
        return group == null ? null : group.getName();
    }

    /** A thread that has been notified is blocked until it gets a core. */
    private static boolean isBusy(@Nullable ThreadInfo thread) {
        return thread != null
                && (thread.getThreadState() == Thread.State.BLOCKED
                        || (thread.getThreadState() == Thread.State.RUNNABLE && !thread.isInNative()));
    }

    private static ThreadMXBean bean() {
        return (ThreadMXBean) ManagementFactory.getThreadMXBean();
    }
}
