package example.fuzz;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** A wire format: a magic byte, a length and a body. */
public final class Frames {
    private Frames() {}

    /** The documented way to refuse a frame. */
    public static final class Malformed extends Exception {
        Malformed(String message) {
            super(message);
        }
    }

    public static byte[] encode(byte[] body) {
        return ByteBuffer.allocate(body.length + 2)
                .put((byte) 'F')
                .put((byte) body.length)
                .put(body)
                .array();
    }

    public static byte[] decode(byte[] frame) throws Malformed {
        if (frame.length < 2 || frame[0] != 'F') {
            throw new Malformed("no header");
        }
        if (Byte.toUnsignedInt(frame[1]) != frame.length - 2) {
            throw new Malformed("wrong length");
        }
        return Arrays.copyOfRange(frame, 2, frame.length);
    }

    /** Planted: trusts the length. */
    public static byte[] decodeTrusting(byte[] frame) throws Malformed {
        if (frame.length < 2 || frame[0] != 'F') {
            throw new Malformed("no header");
        }
        byte[] body = new byte[Byte.toUnsignedInt(frame[1])];
        for (int i = 0; i < body.length; i++) {
            body[i] = frame[i + 2];
        }
        return body;
    }
}
