import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;

/** Whatever Gson accepts, it prints in a form that it reads back the same. */
public final class GsonTarget {
    public static void fuzzerTestOneInput(byte[] input) {
        JsonElement value = JsonParser.parseString(new String(input, UTF_8));
        String printed = value.toString();
        if (!JsonParser.parseString(printed).toString().equals(printed)) {
            throw new AssertionError(printed + " does not read back the same");
        }
    }
}
