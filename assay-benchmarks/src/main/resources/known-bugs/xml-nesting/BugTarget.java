import static java.nio.charset.StandardCharsets.UTF_8;

import org.json.JSONException;
import org.json.XML;

/** Text that is not XML is refused with a JSONException. Entities are left out. */
public final class BugTarget {
    public static void fuzzerTestOneInput(byte[] input) {
        String xml = new String(input, UTF_8);
        if (xml.indexOf('&') >= 0) {
            return;
        }
        try {
            XML.toJSONObject(xml);
        } catch (JSONException refused) {
            // As documented.
        }
    }
}
