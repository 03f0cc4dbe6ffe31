import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.tools.ant.Project;
import org.apache.tools.ant.helper.ProjectHelperImpl;

/** Reads a build file, and runs none of its tasks. */
public class CoverageTarget {
    static {
        // So that no input can make the parser fetch a URL.
        System.setProperty("javax.xml.accessExternalDTD", "");
    }

    @SuppressWarnings("deprecation")
    public static void fuzzerTestOneInput(byte[] input) {
        try {
            // Some file systems flush a file that is overwritten, which would take most of the time.
            Path file = Path.of("build.xml");
            Files.deleteIfExists(file);
            new ProjectHelperImpl().parse(new Project(), Files.write(file, input).toFile());
        } catch (Exception | StackOverflowError ignored) {
        }
    }
}
