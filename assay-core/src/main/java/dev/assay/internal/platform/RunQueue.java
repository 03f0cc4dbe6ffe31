package dev.assay.internal.platform;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.RandomAccessFile;
import org.jspecify.annotations.Nullable;

/** How long one thread has been ready to run while others had the processors. Only Linux says. */
public final class RunQueue implements AutoCloseable {
    private final @Nullable RandomAccessFile statistics;
    private final byte[] line = new byte[80];

    private RunQueue(@Nullable RandomAccessFile statistics) {
        this.statistics = statistics;
    }

    public static RunQueue ofThisThread() {
        try {
            return new RunQueue(new RandomAccessFile("/proc/thread-self/schedstat", "r"));
        } catch (FileNotFoundException notKept) {
            return new RunQueue(null);
        }
    }

    /** The total so far, which stays 0 where the system does not say. */
    public long waitedNanos() throws IOException {
        if (statistics == null) {
            return 0;
        }
        statistics.seek(0);
        return Long.parseLong(new String(line, 0, statistics.read(line), ISO_8859_1).split(" ")[1]);
    }

    @Override
    public void close() throws IOException {
        if (statistics != null) {
            statistics.close();
        }
    }
}
