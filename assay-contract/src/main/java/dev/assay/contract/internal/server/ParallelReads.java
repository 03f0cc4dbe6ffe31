package dev.assay.contract.internal.server;

import static java.util.Objects.requireNonNull;

import dev.assay.contract.internal.sockets.SocketTransport;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/**
 * Sends reads on several connections at once. Reads change nothing, so their answers do not depend on their order, and
 * the caller takes them up in its own.
 */
final class ParallelReads<T> implements AutoCloseable {
    private static final long MAX_BYTES_HELD = 64 << 20;

    private final List<SocketTransport> transports;
    private final ExecutorService threads;

    /** Sends one probe, and gives nothing if the others should stop. */
    interface Reader<T> {
        Optional<T> read(SocketTransport transport, ProbeRequest probe);
    }

    /** The answers, and the probes that were sent but gave none. */
    record Batch<T>(IdentityHashMap<ProbeRequest, T> answers, List<ProbeRequest> failed) {}

    ParallelReads(int connections, Supplier<SocketTransport> transport) {
        this.transports = Stream.generate(transport).limit(connections).toList();
        this.threads = Executors.newFixedThreadPool(connections, work -> {
            Thread thread = new Thread(work, "assay-contract-reads");
            thread.setDaemon(true);
            return thread;
        });
    }

    /** It leaves the rest unsent once the answers take up much memory. */
    Batch<T> send(List<ProbeRequest> probes, ToIntFunction<T> size, Reader<T> reader) throws InterruptedException {
        AtomicLong held = new AtomicLong();
        Queue<ProbeRequest> left = new ConcurrentLinkedQueue<>(probes);
        Map<ProbeRequest, Optional<T>> sent = Collections.synchronizedMap(new IdentityHashMap<>());
        List<Callable<Boolean>> lanes = transports.stream()
                .<Callable<Boolean>>map(transport -> () -> {
                    // A server with one thread turns to the next connection only when this one is closed.
                    try (transport) {
                        for (ProbeRequest probe = left.poll(); probe != null; probe = left.poll()) {
                            Optional<T> answer = reader.read(transport, probe);
                            sent.put(probe, answer);
                            if (answer.isEmpty() || held.addAndGet(size.applyAsInt(answer.get())) > MAX_BYTES_HELD) {
                                left.clear();
                            }
                        }
                    }
                    return true;
                })
                .toList();
        // A probe whose lane threw has no answer, so the caller sends it again and meets the same error itself.
        threads.invokeAll(lanes);
        Batch<T> batch = new Batch<>(new IdentityHashMap<>(), new ArrayList<>());
        probes.stream()
                .filter(sent::containsKey)
                .forEach(probe -> requireNonNull(sent.get(probe))
                        .ifPresentOrElse(answer -> batch.answers.put(probe, answer), () -> batch.failed.add(probe)));
        return batch;
    }

    @Override
    public void close() {
        threads.shutdownNow();
        transports.forEach(SocketTransport::close);
    }
}
