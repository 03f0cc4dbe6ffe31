import dev.assay.cli.internal.Main;
import java.nio.file.Files;
import java.nio.file.Path;

/** Runs the published command line on a check that needs the bundled parsers. */
public class Sample {
    public static void main(String[] arguments) throws Exception {
        Files.writeString(Path.of("assay.yaml"), "checks: {sample: {gate: harness, run: echo ok a}}");
        Main.main(new String[] {"run"});
    }
}
