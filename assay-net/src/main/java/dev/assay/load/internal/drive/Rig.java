package dev.assay.load.internal.drive;

import java.time.Duration;

/**
 * How much of the machine a generator uses.
 *
 * @param elastic whether connections are opened only as they are needed, up to their number
 * @param streams requests at once on a connection
 * @param timeout how long a request may wait to be sent, and then for its answer
 */
public record Rig(int threads, int connections, boolean elastic, int streams, Duration timeout) {
    public Rig {
        threads = Math.min(threads, connections);
    }

    /** One thread's part. */
    Rig share(int lane) {
        return new Rig(1, (connections + threads - 1 - lane) / threads, elastic, streams, timeout);
    }

    int seats() {
        return connections * streams;
    }
}
