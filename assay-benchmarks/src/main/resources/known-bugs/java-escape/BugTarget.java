import static java.nio.charset.StandardCharsets.UTF_8;

import org.apache.commons.lang3.StringEscapeUtils;

/** Escaped text unescapes to itself. */
public final class BugTarget {
    public static void fuzzerTestOneInput(byte[] input) {
        String original = new String(input, UTF_8);
        String back = StringEscapeUtils.unescapeJava(StringEscapeUtils.escapeJava(original));
        if (!back.equals(original)) {
            throw new AssertionError("came back as " + back);
        }
    }
}
