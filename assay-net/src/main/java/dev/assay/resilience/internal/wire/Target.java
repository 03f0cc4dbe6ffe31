package dev.assay.resilience.internal.wire;

import java.io.IOException;
import java.net.SocketAddress;
import java.time.Duration;

/**
 * A server, and how to talk to it.
 *
 * @param greets whether it sends one message first
 */
public record Target(SocketAddress address, Dialect dialect, boolean greets) {
    /** The same server, reached by another way. */
    public Target at(SocketAddress other) {
        return new Target(other, dialect, greets);
    }

    /** A connection on which nothing has been said. Its reads have what is left of the time. */
    public Wire connect(Duration time) throws IOException {
        return connect(time, false);
    }

    /** A connection that is ready for a message. */
    public Wire open(Duration time) throws IOException {
        return opened(connect(time, false));
    }

    /** The same with a receive window so small that replies soon back up in the server. */
    public Wire openNarrow(Duration time) throws IOException {
        return opened(connect(time, true));
    }

    /** Does what comes before the first message. */
    public void begin(Wire wire) throws IOException {
        dialect.handshake(wire);
        if (greets) {
            dialect.read(wire, new byte[0]);
        }
    }

    private Wire opened(Wire wire) throws IOException {
        try {
            begin(wire);
            return wire;
        } catch (IOException e) {
            wire.close();
            throw e;
        }
    }

    private Wire connect(Duration time, boolean narrow) throws IOException {
        long deadline = System.nanoTime() + time.toNanos();
        return new Wire(Sockets.connect(address, narrow, deadline), deadline);
    }
}
