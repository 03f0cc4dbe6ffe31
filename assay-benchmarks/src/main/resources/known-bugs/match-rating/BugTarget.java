import static java.nio.charset.StandardCharsets.UTF_8;

import org.apache.commons.codec.language.MatchRatingApproachEncoder;

/** The encoder takes any string. */
public final class BugTarget {
    public static void fuzzerTestOneInput(byte[] input) {
        new MatchRatingApproachEncoder().encode(new String(input, UTF_8));
    }
}
