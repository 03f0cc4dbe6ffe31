package dev.assay.internal.platform;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** How long a thread has been ready to run while others had the processors. */
public final class RunQueue {
    private static final Path STATISTICS = Path.of("/proc/thread-self/schedstat");

    private RunQueue() {}

    /** The calling thread's total so far. It stays 0 where the system does not say, as on all but Linux. */
    public static long waitedNanos() {
        try {
            return Platform.isLinux()
                    ? Long.parseLong(Files.readString(STATISTICS).split(" ")[1])
                    : 0;
        } catch (IOException notKept) {
            return 0;
        }
    }
}
