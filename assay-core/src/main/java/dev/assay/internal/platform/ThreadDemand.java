package dev.assay.internal.platform;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;

/** How long the calling thread has wanted a core. It tells a thread with time to spare from one without. */
public final class ThreadDemand {
    private static final Path SCHEDULER_STATISTICS = Path.of("/proc/thread-self/schedstat");

    private ThreadDemand() {}

    /** The time that it has run, and on Linux also the time that it has waited to run. */
    public static long nanos() {
        try {
            String[] fields = Files.readString(SCHEDULER_STATISTICS).split(" ");
            return Long.parseLong(fields[0]) + Long.parseLong(fields[1]);
        } catch (IOException notOnThisSystem) {
            return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
        }
    }
}
