import static java.nio.charset.StandardCharsets.UTF_8;

import net.minidev.json.parser.JSONParser;
import net.minidev.json.parser.ParseException;

/** Text that is not JSON is refused with a ParseException. Control characters are left out. */
public final class BugTarget {
    public static void fuzzerTestOneInput(byte[] input) {
        for (byte each : input) {
            if (each >= 0 && each < ' ' && !Character.isWhitespace(each)) {
                return;
            }
        }
        try {
            new JSONParser(JSONParser.MODE_PERMISSIVE).parse(new String(input, UTF_8));
        } catch (ParseException refused) {
            // As documented.
        }
    }
}
