package dev.assay.net.internal;

import dev.assay.internal.text.Formats;
import dev.assay.net.Framing;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.ProtocolException;
import java.util.Arrays;
import java.util.Optional;

/** Reads framed messages from a blocking stream. */
public final class FrameReader {
    private FrameReader() {}

    /**
     * The next message, or nothing if the stream ends before it starts. Pass a buffered stream.
     *
     * @throws EOFException if the stream ends within the message
     * @throws ProtocolException if its length is impossible, or more than the limit
     */
    public static Optional<byte[]> read(Framing framing, InputStream in, int limit) throws IOException {
        return framing instanceof Framing.LengthPrefix prefixed ? prefixed(prefixed, in, limit) : line(in, limit);
    }

    private static Optional<byte[]> prefixed(Framing.LengthPrefix framing, InputStream in, int limit)
            throws IOException {
        byte[] prefix = in.readNBytes(framing.bytes());
        if (prefix.length == 0) {
            return Optional.empty();
        }
        if (prefix.length < framing.bytes()) {
            throw new EOFException("the connection closed within a length prefix");
        }
        long length = -FrameWriter.overhead(framing);
        for (int index = 0; index < prefix.length; index++) {
            length += (prefix[index] & 0xFFL) << FrameWriter.shift(framing, index);
        }
        if (length < 0 || length > limit) {
            throw new ProtocolException("a length prefix declares " + Formats.count(length, "byte"));
        }
        byte[] message = in.readNBytes((int) length);
        if (message.length < length) {
            throw new EOFException("the connection closed within a message");
        }
        return Optional.of(message);
    }

    private static Optional<byte[]> line(InputStream in, int limit) throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        int last = -1;
        for (int next = in.read(); next != '\n'; next = in.read()) {
            if (next < 0 && line.size() == 0) {
                return Optional.empty();
            }
            if (next < 0) {
                throw new EOFException("the connection closed within a line");
            }
            if (line.size() >= limit + (next == '\r' ? 1L : 0L)) {
                throw new ProtocolException("a line is longer than " + Formats.bytes(limit));
            }
            line.write(next);
            last = next;
        }
        return Optional.of(Arrays.copyOf(line.toByteArray(), line.size() - (last == '\r' ? 1 : 0)));
    }
}
