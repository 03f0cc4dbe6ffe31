import java.nio.charset.StandardCharsets;
import org.mozilla.javascript.Context;

/** Compiles a script, and does not run it. */
public class CoverageTarget {
    public static void fuzzerTestOneInput(byte[] input) {
        try {
            Context.enter().compileString(new String(input, StandardCharsets.UTF_8), "input", 1, null);
        } catch (Exception | StackOverflowError | LinkageError ignored) {
        } finally {
            Context.exit();
        }
    }
}
