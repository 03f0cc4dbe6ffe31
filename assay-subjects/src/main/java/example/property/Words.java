package example.property;

import java.util.Locale;
import java.util.stream.IntStream;

/** Sound functions of text. */
public final class Words {
    private Words() {}

    public static String escape(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;");
    }

    public static String unescape(String text) {
        return text.replace("&lt;", "<").replace("&amp;", "&");
    }

    public static String hex(byte[] bytes) {
        StringBuilder hex = new StringBuilder();
        for (byte octet : bytes) {
            hex.append(Character.forDigit((octet >> 4) & 15, 16)).append(Character.forDigit(octet & 15, 16));
        }
        return hex.toString();
    }

    public static byte[] unhex(String hex) {
        byte[] bytes = new byte[hex.length() / 2];
        for (int index = 0; index < bytes.length; index++) {
            bytes[index] = (byte) Integer.parseInt(hex, 2 * index, 2 * index + 2, 16);
        }
        return bytes;
    }

    public static String slug(String text) {
        return text.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-").replaceAll("^-|-$", "");
    }

    public static String truncate(String text, int limit) {
        return text.length() <= limit ? text : text.substring(0, limit);
    }

    public static String padLeft(String text, int width) {
        return " ".repeat(Math.max(0, width - text.length())) + text;
    }

    public static boolean isDigits(String text) {
        return !text.isEmpty() && text.chars().allMatch(unit -> unit >= '0' && unit <= '9');
    }

    public static int distance(String from, String to) {
        int[] row = IntStream.rangeClosed(0, to.length()).toArray();
        for (int down = 1; down <= from.length(); down++) {
            int diagonal = row[0]++;
            for (int across = 1; across <= to.length(); across++) {
                int replaced = diagonal + (from.charAt(down - 1) == to.charAt(across - 1) ? 0 : 1);
                diagonal = row[across];
                row[across] = Math.min(replaced, 1 + Math.min(row[across], row[across - 1]));
            }
        }
        return row[to.length()];
    }
}
