package dev.assay.net;

import java.nio.ByteOrder;

/** How messages are told apart on a TCP or Unix socket. */
public sealed interface Framing {
    /** Each message ends with LF. */
    static Lines lines() {
        return new Lines(false);
    }

    /** Each message ends with CR LF. */
    static Lines crlfLines() {
        return new Lines(true);
    }

    /** Each message follows its length, as an unsigned big-endian number of 1, 2, 3, 4 or 8 bytes. */
    static LengthPrefix lengthPrefix(int bytes) {
        return new LengthPrefix(bytes, ByteOrder.BIG_ENDIAN, false);
    }

    /** A message a line. A reply may end with either LF or CR LF. */
    record Lines(boolean crlf) implements Framing {}

    /**
     * A length, and then the message.
     *
     * @param includesPrefix whether the length counts its own bytes too
     */
    record LengthPrefix(int bytes, ByteOrder order, boolean includesPrefix) implements Framing {
        public LengthPrefix {
            if (bytes < 1 || (bytes > 4 && bytes != 8)) {
                throw new IllegalArgumentException("a length prefix has 1, 2, 3, 4 or 8 bytes");
            }
        }

        public LengthPrefix littleEndian() {
            return new LengthPrefix(bytes, ByteOrder.LITTLE_ENDIAN, includesPrefix);
        }

        public LengthPrefix includingPrefix() {
            return new LengthPrefix(bytes, order, true);
        }
    }
}
