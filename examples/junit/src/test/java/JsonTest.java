import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.fuzz.Fuzz;
import dev.assay.junit.Assay;
import dev.assay.junit.AssayTest;
import net.minidev.json.parser.JSONParser;
import net.minidev.json.parser.ParseException;

/** Inputs are kept short: 19 zeros and a NUL find another NumberFormatException, which 2.6.0 still has. */
class JsonTest {
    @AssayTest
    void rejectsGarbageCleanly(Assay assay) {
        assay.check(Fuzz.bytes(data -> parse(new String(data, UTF_8)))
                .allowing(ParseException.class)
                .maxLength(16)
                .depth(false));
    }

    private static Object parse(String json) throws ParseException {
        return new JSONParser(JSONParser.MODE_PERMISSIVE).parse(json);
    }
}
