import java.io.ByteArrayInputStream;
import org.apache.bcel.Repository;
import org.apache.bcel.classfile.ClassParser;
import org.apache.bcel.classfile.JavaClass;
import org.apache.bcel.verifier.VerificationResult;
import org.apache.bcel.verifier.Verifier;
import org.apache.bcel.verifier.VerifierFactory;

/** Parses a class file, and verifies it for as long as it passes. */
public class CoverageTarget {
    public static void fuzzerTestOneInput(byte[] input) {
        try {
            verify(new ClassParser(new ByteArrayInputStream(input), "Seed.class").parse());
        } catch (Exception | StackOverflowError | OutOfMemoryError | LinkageError ignored) {
        }
    }

    private static void verify(JavaClass type) {
        Repository.addClass(type);
        Verifier verifier = VerifierFactory.getVerifier(type.getClassName());
        try {
            if (passes(verifier.doPass1()) && passes(verifier.doPass2())) {
                for (int method = 0; method < type.getMethods().length; method++) {
                    if (!passes(verifier.doPass3a(method)) || !passes(verifier.doPass3b(method))) {
                        return;
                    }
                }
            }
        } finally {
            verifier.flush();
            Repository.removeClass(type);
        }
    }

    private static boolean passes(VerificationResult result) {
        return result.getStatus() == VerificationResult.VERIFIED_OK;
    }
}
