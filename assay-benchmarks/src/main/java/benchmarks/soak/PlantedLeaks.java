package benchmarks.soak;

import benchmarks.Bench;
import dev.assay.internal.report.ResultText;
import dev.assay.internal.result.Result;
import dev.assay.internal.result.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Whether a default check names each planted leak, and passes each sound subject, through the command line on the JDK
 * that runs this. Arguments: {@code leaks}, or {@code sound FIRST-SEED LAST-SEED}; with none, both, and seeds 1 to 5.
 */
public final class PlantedLeaks {
    /** A subject, and the words that the report must have for the leak to count as named. */
    private record Leak(String subject, List<String> words) {
        Leak(String subject, String... words) {
            this(subject, List.of(words));
        }
    }

    private record Timed(Result result, double seconds) {}

    private static final List<Leak> LEAKS = List.of(
            new Leak("Listeners", "Listeners$Widget grows", "Listeners.listeners"),
            new Leak("SameListener", "java.lang.Object[] grows", "SameListener.listeners"),
            new Leak("ThreadLocals", "RequestScope grows", "Thread.threadLocals"),
            new Leak("Pools", "threads grow by 1 ", "pool-#-thread-#"),
            new Leak("CancelledTimers", "ScheduledFutureTask grows", "DelayedWorkQueue.queue"),
            new Leak("DirectoryStreams", "descriptors grow"),
            new Leak("DroppedStreams", "descriptors left to the garbage collector grow"),
            new Leak("DirectBuffers", "direct memory grows by 1 KiB", "DirectBuffers.pool"),
            new Leak("ClassLoaders", "class loaders grow by 1 ", "ClassLoaders.plugins"),
            new Leak("BehindNoisyCache", "byte[] grows", "BehindNoisyCache.audit"),
            new Leak("Rare", "Leaks$Session grows", "Rare.OPEN"),
            new Leak("Transcript", "byte[] grows", "Transcript.transcript"));

    private static final List<String> SOUND = List.of(
            "Garbage",
            "LargeCache",
            "NoisyCache",
            "Batches",
            "WeakKeys",
            "SoftCache",
            "SharedPool",
            "ClosedPools",
            "Connections",
            "DroppedBuffers",
            "DroppedLoaders");

    private PlantedLeaks() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        System.out.println("JDK " + Runtime.version());
        if (arguments.length == 0 || arguments[0].equals("leaks")) {
            leaks();
        }
        if (arguments.length == 0) {
            sound(1, 5);
        } else if (arguments[0].equals("sound")) {
            sound(Integer.parseInt(arguments[1]), Integer.parseInt(arguments[2]));
        }
    }

    private static void leaks() throws IOException, InterruptedException {
        Bench.header("leak", "named", "s", "first finding");
        for (Leak leak : LEAKS) {
            Timed run = check("Leaks$" + leak.subject(), 1);
            String report = ResultText.whole(run.result());
            boolean named = run.result().verdict() == Verdict.FAIL
                    && leak.words().stream().allMatch(report::contains);
            Bench.row(
                    leak.subject(),
                    named ? "yes" : "NO",
                    run.seconds(),
                    run.result().summary());
        }
    }

    private static void sound(int firstSeed, int lastSeed) throws IOException, InterruptedException {
        Bench.header("sound subject", "passed", "median s", "other verdicts");
        for (String subject : SOUND) {
            List<Timed> runs = new ArrayList<>();
            for (int seed = firstSeed; seed <= lastSeed; seed++) {
                runs.add(check("Sound$" + subject, seed));
            }
            List<String> others = runs.stream()
                    .map(Timed::result)
                    .filter(result -> result.verdict() != Verdict.PASS)
                    .map(Result::summary)
                    .toList();
            Bench.row(
                    subject,
                    (runs.size() - others.size()) + " of " + runs.size(),
                    Bench.median(runs.stream().map(Timed::seconds).toList()),
                    String.join("; ", others));
        }
    }

    private static Timed check(String subject, int seed) throws IOException, InterruptedException {
        Path folder = Bench.folder("soak-" + subject.replace('$', '-') + "-" + seed);
        Path classes = Bench.CHECKOUT.resolve("assay-subjects/target/classes");
        Bench.Measured measured = Bench.measure(
                folder,
                List.of(
                        Bench.ASSAY,
                        "soak",
                        "--class=example.soak." + subject,
                        "--classpath=" + classes,
                        "--subject=example.soak",
                        // Some use only the JDK, and a package does not take in the class of the cycle.
                        "--subject=example.soak." + subject,
                        "--seed=" + seed,
                        "--out=run"));
        return new Timed(Bench.report(folder.resolve("run")).checks().get(0), measured.seconds());
    }
}
