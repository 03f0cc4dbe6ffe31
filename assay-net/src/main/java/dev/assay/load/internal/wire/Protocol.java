package dev.assay.load.internal.wire;

import dev.assay.internal.settings.Settings;
import dev.assay.internal.settings.UsageException;
import dev.assay.load.internal.script.Endpoint;
import dev.assay.load.internal.script.RequestKeys;
import dev.assay.load.internal.script.Script;
import dev.assay.net.Framing;
import dev.assay.net.internal.FramingKeys;
import io.netty.handler.codec.http.websocketx.WebSocketClientProtocolConfig;
import java.util.List;

/** Makes the links of one protocol, which share the script's calls in their encoded form. */
public interface Protocol {
    /** The longest reply to a message. An HTTP body is never held, and so has no limit. */
    int MAX_MESSAGE = 16 << 20;

    Link link(Link.Owner owner, int streams);

    /**
     * Encodes every call of the script.
     *
     * @throws UsageException if one cannot be sent in this protocol
     */
    static Protocol of(Settings settings, Endpoint endpoint, Script script) {
        if (!endpoint.scheme().isHttp()) {
            return endpoint.scheme().isFramed() ? framed(settings, script) : webSocket(settings, endpoint, script);
        }
        if (settings.get(RequestKeys.HTTP2)) {
            List<Http2Link.Encoded> calls = script.calls()
                    .map(call -> Http2Link.Encoded.of(endpoint.scheme(), call))
                    .toList();
            return (owner, streams) -> new Http2Link(owner, calls, streams);
        }
        List<Http1Link.Encoded> calls =
                script.calls().map(Http1Link.Encoded::of).toList();
        return (owner, streams) -> new Http1Link(owner, calls);
    }

    private static Protocol webSocket(Settings settings, Endpoint endpoint, Script script) {
        WebSocketClientProtocolConfig handshake =
                WebSocketLink.handshake(endpoint, script.calls().findFirst().orElseThrow());
        List<WebSocketLink.Message> messages =
                script.calls().map(WebSocketLink.Message::of).toList();
        boolean greeting = settings.get(RequestKeys.GREETING);
        return (owner, streams) -> new WebSocketLink(owner, handshake, messages, greeting);
    }

    private static Protocol framed(Settings settings, Script script) {
        Framing framing = settings.get(FramingKeys.FRAMING);
        boolean greeting = settings.get(RequestKeys.GREETING);
        try {
            List<byte[]> frames =
                    script.calls().map(call -> FramedLink.encode(framing, call)).toList();
            return (owner, streams) -> new FramedLink(owner, framing, frames, greeting);
        } catch (IllegalArgumentException e) {
            throw settings.error(RequestKeys.BODY, String.valueOf(e.getMessage()));
        }
    }
}
