package example.soak;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.ref.SoftReference;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.WeakHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Cycles that leave nothing behind, though each does something that a leak detector could mistake for it. */
public final class Sound {
    private Sound() {}

    record Entry(long id) {}

    /** Fills the heap with garbage. */
    public static final class Garbage {
        public String cycle() {
            return IntStream.range(0, 200).mapToObj(n -> "item " + n).collect(Collectors.joining(","));
        }
    }

    /** A cache that is still filling at five times the default number of cycles. */
    public static final class LargeCache implements Runnable {
        private final Map<String, Entry> cache = new LinkedHashMap<>();
        private long id;

        @Override
        public void run() {
            cache.put("key " + ++id, new Entry(id));
            cache.remove("key " + (id - 10_000));
        }
    }

    /** A cache of arrays of every size, from which a random share is evicted whenever it is full. */
    public static final class NoisyCache implements Runnable {
        private final SplittableRandom random = new SplittableRandom(1);
        private final Deque<byte[]> cache = new ArrayDeque<>();

        @Override
        public void run() {
            for (int added = random.nextInt(8); added > 0; added--) {
                cache.add(new byte[random.nextInt(4096)]);
            }
            if (cache.size() > 1_000) {
                for (int evicted = random.nextInt(600); evicted > 0; evicted--) {
                    cache.remove();
                }
            }
        }
    }

    /** Collects entries, and writes them out in batches. */
    public static final class Batches implements Runnable {
        private final List<Entry> batch = new ArrayList<>();

        @Override
        public void run() {
            batch.add(new Entry(batch.size()));
            if (batch.size() == 1_500) {
                batch.clear();
            }
        }
    }

    /** Entries that go once their keys are collected. */
    public static final class WeakKeys implements Runnable {
        private final Map<Object, Entry> attributes = new WeakHashMap<>();

        @Override
        public void run() {
            attributes.put(new Object(), new Entry(attributes.size()));
        }
    }

    /** A cache that only memory pressure empties. */
    public static final class SoftCache implements Runnable {
        private SoftReference<List<Entry>> cache = new SoftReference<>(new ArrayList<>());

        @Override
        public void run() {
            List<Entry> entries = Objects.requireNonNullElseGet(cache.get(), ArrayList::new);
            entries.add(new Entry(entries.size()));

            cache = new SoftReference<>(entries);
        }
    }

    /** A pool that starts one more thread for each task, up to its size. */
    public static final class SharedPool {
        private final ExecutorService pool = Executors.newFixedThreadPool(300);

        public void cycle() throws ExecutionException, InterruptedException {
            pool.submit(() -> {}).get();
        }
    }

    /** Makes a pool, and shuts it down without waiting. */
    public static final class ClosedPools {
        public void cycle() throws ExecutionException, InterruptedException {
            ExecutorService pool = Executors.newFixedThreadPool(1);
            pool.submit(() -> {}).get();
            pool.shutdown();
        }
    }

    /** Connects to a server that closes its own end a moment later. */
    public static final class Connections {
        private final ServerSocket server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());

        public Connections() throws IOException {
            new Thread(this::serve).start();
        }

        public int cycle() throws IOException {
            try (Socket client = new Socket(server.getInetAddress(), server.getLocalPort())) {
                return client.getInputStream().read();
            }
        }

        private void serve() {
            while (true) {
                try (Socket peer = server.accept()) {
                    peer.getOutputStream().write(1);
                    peer.getInputStream().transferTo(OutputStream.nullOutputStream());
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        }
    }

    /** Direct buffers, which only a collection frees. */
    public static final class DroppedBuffers {
        public ByteBuffer cycle() {
            return ByteBuffer.allocateDirect(16 << 10);
        }
    }

    /** Class loaders, which only a collection unloads. */
    public static final class DroppedLoaders {
        public Object cycle() throws IOException, ReflectiveOperationException {
            return Plugin.load();
        }
    }
}
