package dev.assay.resilience.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.assay.resilience.internal.wire.Bytes;
import dev.assay.resilience.internal.wire.Dialect;
import dev.assay.resilience.internal.wire.Target;
import dev.assay.resilience.internal.wire.Wire;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;

/**
 * What a client does for as long as it holds its connection.
 *
 * @param opening sent at once
 * @param dripped sent a byte at a time afterwards; it never completes a message
 */
record Stance(String name, Entry entry, List<byte[]> opening, ByteBuffer dripped) {
    enum Entry {
        /** Skips any handshake. */
        BARE,
        PROPER,
        /** Reads its replies a byte at a time. */
        SLOW_TO_READ
    }

    private static final int BODY_BYTES = 1_000;
    private static final ByteBuffer NOTHING = ByteBuffer.allocate(0);

    static Stance silent() {
        return new Stance("a silent connection", Entry.BARE, List.of(), NOTHING);
    }

    static Stance sending(String name, Entry entry, List<byte[]> opening) {
        return new Stance(name, entry, opening, NOTHING);
    }

    static Stance halfHeader(Dialect dialect) {
        return sending("half a header", Entry.BARE, List.of(dialect.unfinishedHeader()));
    }

    static Stance drippedHeader(Dialect dialect) {
        byte[] header = dialect.unfinishedHeader();
        int firstLine = Math.max(1, new String(header, ISO_8859_1).indexOf('\n') + 1);
        return split("a dripped header", Entry.BARE, header, Math.min(firstLine, header.length), header.length);
    }

    static Stance halfBody(Dialect dialect, long sizeLimit) {
        int length = bodyLength(dialect, sizeLimit);
        byte[] whole = dialect.encode(Bytes.filler(length));
        int end = Math.max(1, whole.length - length / 2 - 2);
        return split("half a body", Entry.PROPER, whole, end, end);
    }

    static Stance drippedBody(Dialect dialect, long sizeLimit) {
        int length = bodyLength(dialect, sizeLimit);
        byte[] whole = dialect.encode(Bytes.filler(length));
        int start = whole.length - length;
        return split("a dripped body", Entry.PROPER, whole, start, Math.max(start, whole.length - 2));
    }

    /** Connects, and sends the opening. */
    Wire enter(Target target, Duration patience) throws IOException {
        Wire wire = switch (entry) {
            case BARE -> target.connect(patience);
            case PROPER -> target.open(patience);
            case SLOW_TO_READ -> target.openNarrow(patience);
        };
        opening.forEach(wire::send);
        return wire;
    }

    /** Sends the next of a client's own copy of the dripped bytes, if any are left. */
    static void drip(ByteBuffer left, Wire wire) {
        if (left.hasRemaining()) {
            wire.send(new byte[] {left.get()});
        }
    }

    private static int bodyLength(Dialect dialect, long sizeLimit) {
        return (int) Math.min(BODY_BYTES, Math.min(dialect.longest(), sizeLimit));
    }

    private static Stance split(String name, Entry entry, byte[] bytes, int dripFrom, int end) {
        return new Stance(
                name,
                entry,
                List.of(Arrays.copyOf(bytes, dripFrom)),
                ByteBuffer.wrap(Arrays.copyOfRange(bytes, dripFrom, end)));
    }
}
