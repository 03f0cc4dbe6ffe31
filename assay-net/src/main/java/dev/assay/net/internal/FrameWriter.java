package dev.assay.net.internal;

import dev.assay.net.Framing;
import dev.assay.net.Framing.LengthPrefix;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Puts messages into their frames. */
public final class FrameWriter {
    private FrameWriter() {}

    /**
     * The message as it goes on the wire.
     *
     * @throws IllegalArgumentException if it is too long for the length prefix
     */
    public static byte[] frame(Framing framing, byte[] message) {
        if (framing instanceof LengthPrefix prefixed) {
            return ByteBuffer.allocate(prefixed.bytes() + message.length)
                    .put(prefix(prefixed, message.length))
                    .put(message)
                    .array();
        }
        byte[] ending = ((Framing.Lines) framing).crlf() ? new byte[] {'\r', '\n'} : new byte[] {'\n'};
        return ByteBuffer.allocate(message.length + ending.length)
                .put(message)
                .put(ending)
                .array();
    }

    /** The longest message that a prefix can declare. */
    public static long longest(LengthPrefix framing) {
        return (framing.bytes() == 8 ? Long.MAX_VALUE : (1L << (8 * framing.bytes())) - 1) - overhead(framing);
    }

    /**
     * The prefix that declares a message of this length.
     *
     * @throws IllegalArgumentException if it does not fit
     */
    public static byte[] prefix(LengthPrefix framing, long length) {
        if (length > longest(framing)) {
            throw new IllegalArgumentException(
                    "a message of " + length + " bytes is too long for a " + framing.bytes() + "-byte length prefix");
        }
        byte[] prefix = new byte[framing.bytes()];
        for (int index = 0; index < prefix.length; index++) {
            prefix[index] = (byte) ((length + overhead(framing)) >>> shift(framing, index));
        }
        return prefix;
    }

    static int overhead(LengthPrefix framing) {
        return framing.includesPrefix() ? framing.bytes() : 0;
    }

    static int shift(LengthPrefix framing, int index) {
        return 8 * (framing.order().equals(ByteOrder.BIG_ENDIAN) ? framing.bytes() - 1 - index : index);
    }
}
