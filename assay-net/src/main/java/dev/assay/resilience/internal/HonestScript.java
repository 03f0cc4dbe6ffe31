package dev.assay.resilience.internal;

import dev.assay.internal.text.Text;
import dev.assay.resilience.internal.wire.Dialect;
import dev.assay.resilience.internal.wire.Http;
import dev.assay.resilience.internal.wire.Reply;
import dev.assay.resilience.internal.wire.Wire;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Sends messages in turn, and wants each one's reply. */
record HonestScript(List<Exchange> turns) implements Honest {
    @Override
    public Optional<String> visit(Server server, Duration deadline) throws InterruptedException {
        long end = System.nanoTime() + deadline.toNanos();
        Iterator<Exchange> remaining = turns.iterator();
        try {
            do {
                try (Wire wire = server.target().open(Duration.ofNanos(end - System.nanoTime()))) {
                    // An HTTP server may end the connection after any reply.
                    while (remaining.hasNext()
                            && !take(remaining.next(), wire, server.dialect()).isLast()) {}
                }
            } while (remaining.hasNext());
            return Optional.empty();
        } catch (IOException e) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            return Optional.of(
                    e instanceof SocketTimeoutException
                            ? Honest.late(deadline)
                            : Objects.toString(e.getMessage(), e.toString()));
        }
    }

    /** Outside HTTP, a reply may come in several messages or after others, so those that do not match are passed over. */
    private static Reply take(Exchange turn, Wire wire, Dialect dialect) throws IOException {
        byte[] request = dialect.encode(Payload.bytes(turn.message()));
        wire.send(request);
        Reply reply = dialect.read(wire, request);
        while (reply.isRefusal() || !reply.body().contains(turn.expected())) {
            String wrong = "it was answered " + reply.describe()
                    + (reply.isRefusal() ? "" : ", without " + Text.quoted(turn.expected()));
            if (reply.isRefusal() || dialect instanceof Http) {
                throw new IOException(wrong);
            }
            try {
                reply = dialect.read(wire, request);
            } catch (IOException e) {
                throw new IOException(wrong, e);
            }
        }
        return reply;
    }
}
