import static java.nio.charset.StandardCharsets.UTF_8;

import net.minidev.json.parser.JSONParser;
import net.minidev.json.parser.ParseException;

/** A target as Jazzer takes it: any text gives a value or a ParseException. */
public final class JsonSmartTarget {
    public static void fuzzerTestOneInput(byte[] input) {
        try {
            new JSONParser(JSONParser.MODE_PERMISSIVE).parse(new String(input, UTF_8));
        } catch (ParseException refused) {
            // As documented.
        }
    }
}
