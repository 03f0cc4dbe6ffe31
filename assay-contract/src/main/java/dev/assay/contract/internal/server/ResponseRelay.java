package dev.assay.contract.internal.server;

import dev.assay.contract.http.Response;
import dev.assay.contract.internal.sockets.LoopbackHttpServer;
import dev.assay.internal.http.HttpSession;
import dev.assay.internal.http.Url;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** Stands between Assay's client and the server, and changes an answer on the wire. */
final class ResponseRelay implements AutoCloseable {
    private final ProbeSender toServer;
    private final LoopbackHttpServer relay;
    private final ProbeSender toRelay;
    private boolean asksServer = true;
    private volatile Response next = new Response(500, Map.of(), new byte[0]);

    ResponseRelay(ProbeSender toServer, Function<Url, ProbeSender> senderTo) throws IOException {
        this.toServer = toServer;
        this.relay = new LoopbackHttpServer(request -> next);
        this.toRelay = senderTo.apply(Url.parse(relay.uri().toString(), HttpSession.SCHEMES));
    }

    /** For a server that mutants may leave unable to answer. */
    void reuseAllAnswers() {
        asksServer = false;
    }

    /** The server's answer to the same request now. One that changes something is not sent again, so its answer is reused. */
    ProbeExchange fetch(ProbeExchange earlier) {
        ProbeExchange now = asksServer && earlier.probe().request().method().equals("GET")
                ? toServer.sendOnce(earlier.probe())
                : earlier;
        // What it read may have been deleted since.
        return now.status() == earlier.status() ? now : earlier;
    }

    /** What Assay's client makes of this answer when it comes over a socket. */
    ProbeExchange deliver(ProbeRequest probe, Response answer) {
        Map<String, List<String>> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        headers.putAll(answer.headers());
        // Its body has been decoded.
        headers.remove("Content-Encoding");
        next = new Response(answer.status(), headers, answer.body());
        return toRelay.sendOnce(probe);
    }

    @Override
    public void close() {
        toRelay.close();
        relay.close();
    }
}
