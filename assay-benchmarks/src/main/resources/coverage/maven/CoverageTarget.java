import java.io.ByteArrayInputStream;
import org.apache.maven.model.io.xpp3.MavenXpp3Reader;

public class CoverageTarget {
    public static void fuzzerTestOneInput(byte[] input) {
        try {
            new MavenXpp3Reader().read(new ByteArrayInputStream(input));
        } catch (Exception | StackOverflowError ignored) {
        }
    }
}
