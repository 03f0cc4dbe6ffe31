package dev.assay.internal.run;

import dev.assay.experiment.Inconclusive;
import dev.assay.internal.platform.Platform;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;

/** Keeps measuring checks apart, across the threads and processes of one host. It ends with its process at the latest. */
final class MeasuringLock implements AutoCloseable {
    /** Names another lock file. A holder gives its children one, so that an Assay among them does not wait for it. */
    static final String VARIABLE = "ASSAY_LOCK";

    /** A file lock keeps out other processes only, so threads take turns first. */
    private static final ReentrantLock THREADS = new ReentrantLock(true);

    private final Optional<FileChannel> channel;

    private MeasuringLock(Optional<FileChannel> channel) {
        this.channel = channel;
    }

    /** The temporary folder can differ by user and by build, so it is used only where there is no shared one. */
    static Path file() {
        String named = System.getenv().getOrDefault(VARIABLE, "");
        String shared = Platform.isWindows() ? System.getProperty("java.io.tmpdir") : "/tmp";
        return named.isBlank() ? Path.of(shared, "assay-measuring.lock") : Path.of(named);
    }

    /**
     * Waits for as long as it takes. The thread that holds the lock may take it again.
     *
     * @param shared for shards that must run at the same moment, which keep out every check but each other
     */
    static MeasuringLock acquire(Path file, boolean shared) throws InterruptedException {
        THREADS.lockInterruptibly();
        try {
            return new MeasuringLock(THREADS.getHoldCount() > 1 ? Optional.empty() : Optional.of(locked(file, shared)));
        } catch (IOException | RuntimeException e) {
            THREADS.unlock();
            throw new Inconclusive(
                    "the measuring lock cannot be taken: " + e,
                    "Set " + VARIABLE + " to a file that every run on this host can write.");
        }
    }

    @Override
    public void close() throws IOException {
        try {
            if (channel.isPresent()) {
                channel.get().close();
            }
        } finally {
            THREADS.unlock();
        }
    }

    private static FileChannel locked(Path file, boolean shared) throws IOException {
        // Linux refuses to open another user's file in /tmp with the flag that would create it.
        if (file.toFile().createNewFile()) {
            file.toFile().setWritable(true, false);
        }
        FileChannel channel =
                FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS);
        try {
            channel.lock(0, Long.MAX_VALUE, shared);
            return channel;
        } catch (IOException | RuntimeException e) {
            channel.close();
            throw e;
        }
    }
}
