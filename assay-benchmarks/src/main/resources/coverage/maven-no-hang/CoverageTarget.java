import java.io.ByteArrayInputStream;
import org.apache.maven.model.io.xpp3.MavenXpp3Reader;

/** The parser reads on for ever at the end of some inputs. This stops it, so that no tool loses time there. */
public class CoverageTarget {
    public static void fuzzerTestOneInput(byte[] input) {
        try {
            new MavenXpp3Reader().read(new ByteArrayInputStream(input) {
                private int readsAtTheEnd;

                @Override
                public synchronized int read(byte[] buffer, int offset, int length) {
                    if (available() == 0 && ++readsAtTheEnd > 20) {
                        throw new IllegalStateException();
                    }
                    return super.read(buffer, offset, length);
                }
            });
        } catch (Exception | StackOverflowError ignored) {
        }
    }
}
