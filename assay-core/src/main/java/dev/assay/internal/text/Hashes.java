package dev.assay.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** Hashes that stay the same across machines and releases, since seeds and finding ids come from them. */
public final class Hashes {
    private Hashes() {}

    /** The first {@code digits} hex digits of the SHA-256. */
    public static String hex(byte[] bytes, int digits) {
        return HexFormat.of().formatHex(sha256().digest(bytes)).substring(0, digits);
    }

    public static String hex(String text, int digits) {
        return hex(text.getBytes(UTF_8), digits);
    }

    public static long number(String text) {
        return ByteBuffer.wrap(sha256().digest(text.getBytes(UTF_8))).getLong();
    }

    /** For content too large to hold. */
    public static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-256", e);
        }
    }
}
