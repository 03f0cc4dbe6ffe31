import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.PrintWriter;
import java.io.Writer;
import javassist.bytecode.ClassFile;
import javassist.bytecode.ClassFilePrinter;
import javassist.bytecode.MethodInfo;

public class CoverageTarget {
    public static void fuzzerTestOneInput(byte[] input) {
        try {
            ClassFile file = new ClassFile(new DataInputStream(new ByteArrayInputStream(input)));
            ClassFilePrinter.print(file, new PrintWriter(Writer.nullWriter()));
            for (MethodInfo method : file.getMethods()) {
                method.getCodeAttribute().computeMaxStack();
            }
            file.compact();
        } catch (Exception | StackOverflowError | OutOfMemoryError ignored) {
        }
    }
}
