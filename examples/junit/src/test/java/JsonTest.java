import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.fuzz.Fuzz;
import dev.assay.junit.Assay;
import dev.assay.junit.AssayTest;
import net.minidev.json.parser.JSONParser;
import net.minidev.json.parser.ParseException;

class JsonTest {
    @AssayTest
    void rejectsGarbageCleanly(Assay assay) {
        assay.check(Fuzz.bytes(data -> parse(new String(data, UTF_8))).allowing(ParseException.class));
    }

    private static Object parse(String json) throws ParseException {
        return new JSONParser(JSONParser.MODE_PERMISSIVE).parse(json);
    }
}
