import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.commons.compress.archivers.zip.ZipEncodingHelper;

/** Encoding an entry's name, given as UTF-16 code units, comes to an end. */
public final class BugTarget {
    public static void fuzzerTestOneInput(byte[] input) {
        try {
            ZipEncodingHelper.getZipEncoding("UTF-8").encode(ByteBuffer.wrap(input).asCharBuffer().toString());
        } catch (IOException refused) {
            // As documented.
        }
    }
}
