import static java.nio.charset.StandardCharsets.UTF_8;

import org.jsoup.Jsoup;

/** Every text is some HTML document. */
public final class BugTarget {
    public static void fuzzerTestOneInput(byte[] input) {
        Jsoup.parse(new String(input, UTF_8));
    }
}
