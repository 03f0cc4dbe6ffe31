import java.nio.file.Files;
import java.nio.file.Path;

/** Runs the inputs that a file lists, so that JaCoCo can watch. */
public class Replay {
    public static void main(String[] arguments) throws Exception {
        for (String input : Files.readAllLines(Path.of(arguments[0]))) {
            try {
                CoverageTarget.fuzzerTestOneInput(Files.readAllBytes(Path.of(input)));
            } catch (Throwable found) {
                System.out.println(input + ": " + found);
            }
        }
    }
}
