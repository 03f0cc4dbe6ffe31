import java.io.ByteArrayInputStream;
import org.luaj.vm2.compiler.LuaC;

/** Compiles a script, and does not run it. */
public class CoverageTarget {
    public static void fuzzerTestOneInput(byte[] input) {
        try {
            LuaC.instance.compile(new ByteArrayInputStream(input), "input");
        } catch (Exception | StackOverflowError ignored) {
        }
    }
}
