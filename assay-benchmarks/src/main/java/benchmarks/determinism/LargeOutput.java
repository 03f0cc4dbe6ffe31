package benchmarks.determinism;

import benchmarks.Bench;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** One large output from three runs, beside a shell script that makes the same runs and compares them with cmp. */
public final class LargeOutput {
    private LargeOutput() {}

    /** The one argument is the size in MiB. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        long mebibytes = arguments.length > 0 ? Long.parseLong(arguments[0]) : 1024;
        Path folder = Bench.folder("large-output");
        String text = "yes 'one line of output' | head -c " + (mebibytes << 20);
        Bench.header("output of " + mebibytes + " MiB", "tool", "exit", "s", "peak MiB");
        compare(folder, "the same file", text + " > \"$OUT/a\"");
        compare(folder, "a file whose end differs", "{ " + text + "; echo $$; } > \"$OUT/a\"");
    }

    private static void compare(Path folder, String output, String program) throws IOException, InterruptedException {
        Files.writeString(folder.resolve("program"), program);
        Bench.Measured assay = Bench.measure(
                folder,
                List.of(Bench.ASSAY, "determinism", "--run", "sh program", "--workers", "2", "--clock-step", "0"));
        Bench.Measured shell = Bench.measure(folder, List.of("sh", "-c", """
                mkdir r a b; OUT=r sh program; OUT=a sh program & OUT=b sh program; wait
                cmp r/a a/a; cmp r/a b/a; status=$?; rm -r r a b; exit $status
                """));
        Bench.row(output, "Assay", assay.status(), assay.seconds(), assay.peakMiB());
        Bench.row(output, "sh and cmp", shell.status(), shell.seconds(), shell.peakMiB());
        System.err.println(assay.output().lines().findFirst().orElse(""));
    }
}
