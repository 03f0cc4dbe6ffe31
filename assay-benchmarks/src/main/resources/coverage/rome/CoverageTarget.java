import com.rometools.rome.io.SyndFeedInput;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;

public class CoverageTarget {
    public static void fuzzerTestOneInput(byte[] input) {
        try {
            new SyndFeedInput().build(new StringReader(new String(input, StandardCharsets.UTF_8)));
        } catch (Exception | StackOverflowError ignored) {
        }
    }
}
