package benchmarks.fuzz;

import benchmarks.Bench;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Executions a second on targets with no bug, one tool at a time. Arguments, both optional: runs and seconds. */
public final class Throughput {
    private static final String GSON = "com.google.code.gson:gson:2.13.2";
    /** The target's own cost hides a tool's, so the first does almost nothing. */
    private static final Map<String, String> TARGETS = new TreeMap<>(
            Map.of(
                    "Trivial", "new com.google.gson.JsonPrimitive(input.length);",
                    "Gson",
                            "try { com.google.gson.JsonParser.parseString(new String(input)); } catch (com.google.gson.JsonParseException e) {}"));

    private Throughput() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        int runs = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 3;
        int seconds = arguments.length > 1 ? Integer.parseInt(arguments[1]) : 8;
        Bench.header("target", "Assay, median a second", "Jazzer, median a second", "ratio");
        for (Map.Entry<String, String> target : TARGETS.entrySet()) {
            Path folder = Bench.folder("throughput/" + target.getKey());
            Path source = Files.writeString(
                    folder.resolve("Timed.java"),
                    "public class Timed { public static void fuzzerTestOneInput(byte[] input) { " + target.getValue()
                            + " } }");
            Contest contest = new Contest(folder, source, GSON, Bench.CHECKOUT.resolve("examples/fuzz/corpus"));
            contest.prepare();
            List<Double> assay = new ArrayList<>();
            List<Double> jazzer = new ArrayList<>();
            for (int seed = 1; seed <= runs; seed++) {
                // libFuzzer runs a second past its limit.
                assay.add(contest.assay(seed, seconds + 1, "--depth", "false").perSecond());
                jazzer.add(contest.jazzer(seed, seconds, 10).perSecond());
            }
            Bench.row(
                    target.getKey(),
                    Bench.median(assay),
                    Bench.median(jazzer),
                    Bench.median(assay) / Bench.median(jazzer));
        }
    }
}
