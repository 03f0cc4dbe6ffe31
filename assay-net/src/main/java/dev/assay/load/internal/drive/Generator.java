package dev.assay.load.internal.drive;

import static java.util.Objects.requireNonNull;

import dev.assay.load.internal.seen.Second;
import dev.assay.load.internal.seen.Window;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.net.SocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Threads and their connections to one address, which last from window to window. */
public final class Generator implements AutoCloseable {
    private static final long WATCH_MILLIS = 500;
    private static final long CLOSE_SECONDS = 10;

    private interface Work<T> {
        T on(int lane) throws InterruptedException;
    }

    private final Traffic traffic;
    private final List<ExecutorService> threads;
    private final AtomicReferenceArray<Lane> lanes;
    private volatile boolean stopped;

    private Generator(Traffic traffic, int count) {
        ThreadFactory factory = new DefaultThreadFactory("assay-load", true);
        this.traffic = traffic;
        this.lanes = new AtomicReferenceArray<>(count);
        this.threads = Stream.generate(() -> Executors.newSingleThreadExecutor(factory))
                .limit(count)
                .toList();
    }

    /** Starts the threads and opens their first connections. */
    public static Generator open(Traffic traffic, SocketAddress address, Rig rig) throws InterruptedException {
        Generator generator = new Generator(traffic, rig.threads());
        try {
            generator.onEachLane(
                    index -> {
                        Lane lane = new Lane(index, rig, traffic, address, () -> generator.stopped);
                        generator.lanes.set(index, lane);
                        lane.connect();
                        return lane;
                    },
                    () -> {});
            return generator;
        } catch (InterruptedException | RuntimeException e) {
            generator.close();
            throw e;
        }
    }

    public Window run(Stint stint) throws InterruptedException {
        return run(stint, latest -> {});
    }

    /** Runs a window. Twice a second, the watcher is called on this thread with the last whole second, if any. */
    public Window run(Stint stint, Consumer<Optional<Second>> watcher) throws InterruptedException {
        AtomicReference<Long> start = new AtomicReference<>();
        LongSupplier starter = () -> requireNonNull(start.updateAndGet(set -> set == null ? System.nanoTime() : set));
        Map<Integer, Second> latest = new ConcurrentHashMap<>();
        List<Window> windows = onEachLane(
                index -> lanes.get(index).run(stint, starter, second -> latest.put(index, second)),
                () -> watcher.accept(latest.values().stream().reduce(Second::plus)));
        for (int index = 0; index < lanes.length(); index++) {
            traffic.turns().accumulateAndGet(lanes.get(index).turn(), Math::max);
        }
        return windows.stream().reduce(Window::alongside).orElseThrow();
    }

    @Override
    public void close() {
        stopped = true;
        for (int index = 0; index < threads.size(); index++) {
            int own = index;
            threads.get(index).execute(() -> Optional.ofNullable(lanes.get(own)).ifPresent(Lane::close));
            threads.get(index).shutdown();
        }
        try {
            for (ExecutorService thread : threads) {
                thread.awaitTermination(CLOSE_SECONDS, TimeUnit.SECONDS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private <T> List<T> onEachLane(Work<T> work, Runnable meanwhile) throws InterruptedException {
        List<Future<T>> running = IntStream.range(0, threads.size())
                .mapToObj(index -> threads.get(index).submit(() -> work.on(index)))
                .toList();
        List<T> results = new ArrayList<>();
        while (results.size() < running.size()) {
            try {
                results.add(running.get(results.size()).get(WATCH_MILLIS, TimeUnit.MILLISECONDS));
            } catch (TimeoutException stillRunning) {
                meanwhile.run();
            } catch (ExecutionException e) {
                throw e.getCause() instanceof RuntimeException failure
                        ? failure
                        : new IllegalStateException(e.getCause());
            }
        }
        return results;
    }
}
