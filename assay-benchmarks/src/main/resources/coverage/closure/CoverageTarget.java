import com.google.javascript.jscomp.CompilationLevel;
import com.google.javascript.jscomp.Compiler;
import com.google.javascript.jscomp.CompilerOptions;
import com.google.javascript.jscomp.SourceFile;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.logging.Level;

public class CoverageTarget {
    static {
        Compiler.setLoggingLevel(Level.OFF);
    }

    public static void fuzzerTestOneInput(byte[] input) {
        Compiler compiler = new Compiler(new PrintStream(OutputStream.nullOutputStream()));
        compiler.disableThreads();
        CompilerOptions options = new CompilerOptions();
        CompilationLevel.SIMPLE_OPTIMIZATIONS.setOptionsForCompilationLevel(options);
        try {
            SourceFile source = SourceFile.fromCode("input", new String(input, StandardCharsets.UTF_8));
            compiler.compile(SourceFile.fromCode("externs", ""), source, options);
        } catch (Exception | StackOverflowError ignored) {
        }
    }
}
