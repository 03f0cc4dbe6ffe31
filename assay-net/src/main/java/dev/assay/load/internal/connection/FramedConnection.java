package dev.assay.load.internal.connection;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.assay.internal.request.FilledRequest;
import dev.assay.net.Framing;
import dev.assay.net.internal.FrameWriter;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPipeline;
import io.netty.handler.codec.LengthFieldBasedFrameDecoder;
import io.netty.handler.codec.LineBasedFrameDecoder;
import java.util.List;

/** Framed messages on a TCP or Unix socket, each with one reply. */
final class FramedConnection extends SerialConnection {
    private final Framing framing;
    private final List<byte[]> frames;
    private final boolean awaitsGreeting;

    FramedConnection(Owner owner, Framing framing, List<byte[]> frames, boolean awaitsGreeting) {
        super(owner);
        this.framing = framing;
        this.frames = frames;
        this.awaitsGreeting = awaitsGreeting;
    }

    /**
     * A call as it goes on the wire. A line may already have its ending, as one from a file does.
     *
     * @throws IllegalArgumentException if it would not be one message
     */
    static byte[] encode(Framing framing, FilledRequest call) {
        if (!(framing instanceof Framing.Lines)) {
            return FrameWriter.frame(framing, call.body());
        }
        String line = new String(call.body(), ISO_8859_1).replaceFirst("\\r?\\n\\z", "");
        if (line.contains("\n")) {
            throw new IllegalArgumentException("a message holds a line break, so it would be sent as two");
        }
        return FrameWriter.frame(framing, line.getBytes(ISO_8859_1));
    }

    @Override
    void addCodecs(ChannelPipeline pipeline) {
        if (framing instanceof Framing.LengthPrefix prefix) {
            int adjustment = prefix.includesPrefix() ? -prefix.bytes() : 0;
            pipeline.addLast(new LengthFieldBasedFrameDecoder(
                    prefix.order(),
                    ConnectionFactory.MAX_MESSAGE,
                    0,
                    prefix.bytes(),
                    adjustment,
                    prefix.bytes(),
                    true));
        } else {
            pipeline.addLast(new LineBasedFrameDecoder(ConnectionFactory.MAX_MESSAGE, true, true));
        }
    }

    @Override
    void connected() {
        if (!awaitsGreeting) {
            open(1);
        }
    }

    @Override
    Object request(ExchangeListener exchange) {
        return buffer(frames.get(exchange.call()));
    }

    @Override
    public void channelRead(ChannelHandlerContext source, Object message) {
        ByteBuf frame = (ByteBuf) message;
        ExchangeListener exchange = current();
        if (exchange != null) {
            showBody(exchange, frame);
        }
        frame.release();
        if (isOpening()) {
            open(1);
        } else {
            answered();
        }
    }
}
