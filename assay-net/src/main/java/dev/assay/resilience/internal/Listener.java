package dev.assay.resilience.internal;

import dev.assay.internal.settings.Settings;
import dev.assay.internal.text.Json;
import dev.assay.resilience.internal.wire.Dialect;
import dev.assay.resilience.internal.wire.Reply;
import dev.assay.resilience.internal.wire.WebSocket;
import dev.assay.resilience.internal.wire.Wire;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.ProtocolException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Reads what a misbehaving client is sent, and holds it to the user's idea of a well-formed reply. */
final class Listener {
    private static final Duration QUIET = Duration.ofMillis(100);

    private final Dialect dialect;
    private final Duration deadline;
    private final boolean wantsJson;
    private final boolean isStrict;

    /**
     * What came of waiting for a reply.
     *
     * @param flaw why what came is not well formed, if the user expects it to be
     */
    record Heard(Optional<Reply> reply, Optional<String> flaw, boolean closed) {
        String describe() {
            return reply.map(it -> "was answered " + it.describe())
                    .orElse(closed ? "was closed with no reply" : "got no reply in time");
        }

        List<Lapse> lapses(String act) {
            return flaw.<List<Lapse>>map(what -> List.of(new Lapse.Unmet(
                            ResilienceGate.WELL_FORMED.name(),
                            act,
                            "a reply to " + act + " is not well formed: " + what)))
                    .orElse(List.of());
        }
    }

    Listener(Dialect dialect, Settings settings) {
        this.dialect = dialect;
        this.deadline = settings.get(ResilienceGate.DEADLINE);
        this.wantsJson = settings.get(ResilienceGate.JSON_REPLIES);
        this.isStrict = wantsJson || settings.get(ResilienceGate.WELL_FORMED);
    }

    Duration deadline() {
        return deadline;
    }

    /** Waits for one reply, until the deadline. */
    Heard next(Wire wire, byte[] request) throws InterruptedIOException {
        wire.allow(deadline);
        if (!wire.awaitInput(deadline) || wire.isOver()) {
            return new Heard(Optional.empty(), Optional.empty(), wire.isOver());
        }
        try {
            Reply reply = dialect.read(wire, request);
            return new Heard(Optional.of(reply), jsonFlaw(reply), false);
        } catch (IOException e) {
            // A reset can take the end of a sound reply with it, and a WebSocket's ping is no start of one.
            boolean isFlaw = e instanceof ProtocolException || !(wire.wasReset() || dialect instanceof WebSocket);
            return new Heard(
                    Optional.empty(),
                    Optional.ofNullable(e.getMessage()).filter(flaw -> isStrict && isFlaw),
                    wire.isOver());
        }
    }

    /** Gives the server a moment to react to what was sent. It need not reply. */
    List<Lapse> linger(Wire wire, byte[] request, String act) throws InterruptedIOException {
        long end = System.nanoTime() + deadline.toNanos();
        wire.allow(deadline);
        while (System.nanoTime() - end < 0 && wire.awaitInput(QUIET) && !wire.isOver() && isStrict) {
            Heard heard = next(wire, request);
            if (heard.flaw().isPresent() || heard.reply().map(Reply::isLast).orElse(true)) {
                return heard.lapses(act);
            }
        }
        wire.flush(QUIET);
        return List.of();
    }

    private Optional<String> jsonFlaw(Reply reply) {
        boolean hasDocument = reply.isWhole()
                && !reply.head().startsWith("close")
                && (reply.head().isEmpty() || !reply.body().isEmpty());
        if (!wantsJson || !hasDocument) {
            return Optional.empty();
        }
        try {
            Json.read(reply.body().strip().equals("null") ? "0" : reply.body(), Object.class);
            return Optional.empty();
        } catch (IOException e) {
            return Optional.of(reply.describe() + " is not JSON");
        }
    }
}
