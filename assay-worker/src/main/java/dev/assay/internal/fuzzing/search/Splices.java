package dev.assay.internal.fuzzing.search;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.random.RandomGenerator;

/** Ways to put bytes into an input, each of which gives a new array. */
final class Splices {
    static final byte[] NOTHING = {};

    private static final int FARTHEST_LENGTH_FIELD = 256;

    private static final int LONGEST_NAME = 64;

    private Splices() {}

    static byte[] replace(byte[] input, int from, int to, byte[] piece) {
        byte[] result = Arrays.copyOf(input, input.length - (to - from) + piece.length);
        System.arraycopy(piece, 0, result, from, piece.length);
        System.arraycopy(input, to, result, from + piece.length, input.length - to);
        return result;
    }

    /** It lengthens the input if the piece runs past its end. */
    static byte[] overwrite(byte[] input, int from, byte[] piece) {
        return replace(input, from, Math.min(input.length, from + piece.length), piece);
    }

    /**
     * A binary format often gives a field's length in front of it. So this mostly also corrects the nearest number
     * before the place that could be such a length, unless it reads as text.
     */
    static byte[] resize(RandomGenerator random, byte[] input, int from, int to, byte[] piece) {
        byte[] result = replace(input, from, to, piece);
        int roll = result.length == input.length ? 0 : random.nextInt(4);
        if (roll == 0) {
            return result;
        }
        ByteBuffer numbers = ByteBuffer.wrap(result).order(roll == 1 ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
        for (int field = from; field >= Math.max(Character.BYTES, from - FARTHEST_LENGTH_FIELD); field--) {
            int length = numbers.getChar(field - Character.BYTES);
            boolean isText = isText(input[field - 1]) && isText(input[field - 2]);
            if (!isText && field + length >= to && field + length <= input.length) {
                numbers.putChar(field - Character.BYTES, (char) (length + result.length - input.length));
                break;
            }
        }
        return result;
    }

    /** Replaces the word wherever it is not part of a longer one, so that names which must agree still do. */
    static byte[] rename(byte[] input, byte[] word, byte[] other) {
        if (other.length > LONGEST_NAME) {
            return input;
        }
        ByteArrayOutputStream result = new ByteArrayOutputStream();
        int copied = 0;
        for (int at = indexOf(input, word, 0); at >= 0; at = indexOf(input, word, at + word.length)) {
            int end = at + word.length;
            if (!InputTokens.isInsideWord(input, at) && !InputTokens.isInsideWord(input, end)) {
                result.write(input, copied, at - copied);
                result.writeBytes(other);
                copied = end;
            }
        }
        result.write(input, copied, input.length - copied);
        return result.toByteArray();
    }

    /** One of the places where the piece stands, or -1. */
    static int anyIndexOf(RandomGenerator random, byte[] input, byte[] piece) {
        int chosen = -1;
        int found = 0;
        for (int at = indexOf(input, piece, 0); at >= 0; at = indexOf(input, piece, at + 1)) {
            chosen = random.nextInt(++found) == 0 ? at : chosen;
        }
        return chosen;
    }

    static byte[] encode(long number, int width, boolean highByteFirst) {
        byte[] bytes = new byte[width];
        for (int index = 0; index < width; index++) {
            bytes[highByteFirst ? width - 1 - index : index] = (byte) (number >> (Byte.SIZE * index));
        }
        return bytes;
    }

    static long decode(byte[] input, int from, int width, boolean highByteFirst) {
        long number = 0;
        for (int index = 0; index < width; index++) {
            number = number << Byte.SIZE | (input[from + (highByteFirst ? index : width - 1 - index)] & 0xff);
        }
        return number;
    }

    private static boolean isText(byte each) {
        return each >= ' ' || each < 0 || each == '\n' || each == '\r' || each == '\t';
    }

    /** An empty piece stands nowhere. */
    private static int indexOf(byte[] input, byte[] piece, int from) {
        for (int at = from; piece.length > 0 && at <= input.length - piece.length; at++) {
            if (input[at] == piece[0] && Arrays.equals(input, at, at + piece.length, piece, 0, piece.length)) {
                return at;
            }
        }
        return -1;
    }
}
