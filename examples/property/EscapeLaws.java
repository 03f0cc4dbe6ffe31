import dev.assay.gen.Gen;
import dev.assay.property.Property;
import org.apache.commons.lang3.StringEscapeUtils;

public class EscapeLaws {
    static Property roundTrip() {
        return Property.roundTrip(Gen.text(), StringEscapeUtils::escapeJava, StringEscapeUtils::unescapeJava);
    }
}
