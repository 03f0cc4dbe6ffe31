import com.fasterxml.jackson.dataformat.cbor.databind.CBORMapper;
import java.io.IOException;

/** Bytes that are not CBOR are refused with an IOException. */
public final class BugTarget {
    private static final CBORMapper CBOR = new CBORMapper();

    public static void fuzzerTestOneInput(byte[] input) {
        try {
            CBOR.readTree(input);
        } catch (IOException refused) {
            // As documented.
        }
    }
}
