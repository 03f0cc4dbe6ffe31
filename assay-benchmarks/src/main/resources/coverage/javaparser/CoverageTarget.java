import com.github.javaparser.JavaParser;
import java.nio.charset.StandardCharsets;

public class CoverageTarget {
    public static void fuzzerTestOneInput(byte[] input) {
        try {
            var parsed = new JavaParser().parse(new String(input, StandardCharsets.UTF_8));
            if (parsed.isSuccessful()) {
                parsed.getResult().orElseThrow().toString();
            }
        } catch (Exception | StackOverflowError | AssertionError ignored) {
        }
    }
}
