import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.StringReader;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.YAMLException;

/** Text that is not YAML is refused with a YAMLException. Tags, directives and escapes are left out. */
public final class BugTarget {
    public static void fuzzerTestOneInput(byte[] input) {
        String yaml = new String(input, UTF_8);
        if (yaml.chars().anyMatch(c -> "!%\\".indexOf(c) >= 0)) {
            return;
        }
        try {
            new Yaml().compose(new StringReader(yaml));
        } catch (YAMLException refused) {
            // As documented.
        }
    }
}
