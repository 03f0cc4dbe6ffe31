package example.soak;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Cycles that each leave something behind. */
public final class Leaks {
    private Leaks() {}

    record Session(long id) {}

    /** Subscribes and never unsubscribes. */
    public static final class Listeners implements Runnable {
        private final List<Runnable> listeners = new ArrayList<>();

        private static final class Widget implements Runnable {
            @Override
            public void run() {}
        }

        @Override
        public void run() {
            listeners.add(new Widget());
        }
    }

    /** Subscribes one and the same listener, so no object is added and only an array grows. */
    public static final class SameListener implements Runnable {
        private final List<Runnable> listeners = new ArrayList<>();

        @Override
        public void run() {
            listeners.add(this);
        }
    }

    /** Makes a thread local for each request, whose value refers back to it. */
    public static final class ThreadLocals implements Runnable {
        record RequestScope(ThreadLocal<RequestScope> owner) {}

        @Override
        @SuppressWarnings("ThreadLocalUsage")
        public void run() {
            ThreadLocal<RequestScope> scope = new ThreadLocal<>();
            scope.set(new RequestScope(scope));
        }
    }

    /** Never shuts its pool down. */
    public static final class Pools {
        public void cycle() throws ExecutionException, InterruptedException {
            Executors.newFixedThreadPool(1).submit(() -> {}).get();
        }
    }

    /** Cancels timeouts, which stay in the scheduler's queue until they are due. */
    public static final class CancelledTimers implements Runnable {
        private final ScheduledExecutorService scheduler = Executors.newScheduledThreadPool(1);

        @Override
        public void run() {
            scheduler.schedule(() -> {}, 1, TimeUnit.DAYS).cancel(false);
        }
    }

    /** Never closes a directory listing, which nothing else closes either. */
    public static final class DirectoryStreams {
        @SuppressWarnings("StreamResourceLeak")
        public boolean cycle() throws IOException {
            DirectoryStream<Path> listing = Files.newDirectoryStream(Path.of(System.getProperty("java.home")));
            return listing.iterator().hasNext();
        }
    }

    /** Drops a stream unclosed, for a collection to clean up some day. */
    public static final class DroppedStreams {
        public int cycle() throws IOException {
            return new FileInputStream(new File(System.getProperty("java.home"), "release")).read();
        }
    }

    /** Takes buffers from a pool that never reuses them. */
    public static final class DirectBuffers implements Runnable {
        private final Deque<ByteBuffer> pool = new ArrayDeque<>();

        @Override
        public void run() {
            pool.add(ByteBuffer.allocateDirect(1024));
        }
    }

    /** Keeps one object of each plug-in that it loads, and with it the loader. */
    public static final class ClassLoaders {
        private final List<Object> plugins = new ArrayList<>();

        public void cycle() throws IOException, ReflectiveOperationException {
            plugins.add(Plugin.load());
        }
    }

    /** Keeps 64 bytes a cycle, beside a far larger cache of the same class. */
    public static final class BehindNoisyCache implements Runnable {
        private final Runnable cache = new Sound.NoisyCache();
        private final List<byte[]> audit = new ArrayList<>();

        @Override
        public void run() {
            cache.run();
            audit.add(new byte[48]);
        }
    }

    /** Forgets to remove one session in a hundred. */
    public static final class Rare implements Runnable {
        private static final Map<Long, Session> OPEN = new HashMap<>();
        private long id;

        @Override
        public void run() {
            OPEN.put(++id, new Session(id));
            if (id % 100 != 0) {
                OPEN.remove(id);
            }
        }
    }

    /** Appends to one buffer for ever. */
    public static final class Transcript implements Runnable {
        private final StringBuilder transcript = new StringBuilder();

        @Override
        public void run() {
            transcript.append("request served\n");
        }
    }
}
