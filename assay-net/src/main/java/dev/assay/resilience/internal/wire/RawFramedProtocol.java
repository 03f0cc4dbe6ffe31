package dev.assay.resilience.internal.wire;

import dev.assay.net.Framing;
import dev.assay.net.internal.FrameReader;
import dev.assay.net.internal.FrameWriter;
import java.io.EOFException;
import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** Lines, or messages after their lengths, on a TCP or Unix socket. */
public record RawFramedProtocol(Framing framing) implements RawProtocol {
    private static final int UNFINISHED_LINE_BYTES = 1_000;

    @Override
    public byte[] encode(byte[] message) {
        return FrameWriter.frame(framing, message);
    }

    @Override
    public ServerReply read(RawConnection connection, byte[] request) throws IOException {
        return ServerReply.of(FrameReader.read(framing, connection, ServerReply.MAX_BYTES)
                .orElseThrow(() -> new EOFException("the connection closed with no reply")));
    }

    @Override
    public long longest() {
        return prefixed().map(FrameWriter::longest).orElse(Long.MAX_VALUE);
    }

    @Override
    public byte[] unfinishedHeader() {
        return prefixed()
                .map(prefix -> Arrays.copyOf(FrameWriter.prefix(prefix, 1), prefix.bytes() - 1))
                .orElseGet(() -> ByteArrays.filler(UNFINISHED_LINE_BYTES));
    }

    @Override
    public Optional<byte[]> declaring(long length) {
        return prefixed().map(prefix -> FrameWriter.prefix(prefix, length));
    }

    @Override
    public Map<String, byte[]> malformed() {
        Map<String, byte[]> all = new LinkedHashMap<>();
        all.put("a message of null bytes", encode(new byte[8]));
        prefixed().ifPresent(prefix -> {
            all.put("a length with every bit set", ByteArrays.latin("\377".repeat(prefix.bytes())));
            all.put("a length with no bit set", new byte[prefix.bytes()]);
            all.put(
                    "a message that runs past its length",
                    ByteArrays.joined(FrameWriter.prefix(prefix, 1), ByteArrays.latin("{\0")));
        });
        return all;
    }

    private Optional<Framing.LengthPrefix> prefixed() {
        return framing instanceof Framing.LengthPrefix prefix ? Optional.of(prefix) : Optional.empty();
    }
}
