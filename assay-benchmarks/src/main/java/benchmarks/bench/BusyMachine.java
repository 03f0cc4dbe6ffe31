package benchmarks.bench;

import benchmarks.Bench;
import dev.assay.internal.result.Result;
import dev.assay.internal.result.Verdict;
import dev.assay.internal.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * A limit of 3% beside a busy loop for every core, on unchanged code and on code that is 6% slower.
 *
 * <p>Arguments: {@code command|lambda assay|peer UNCHANGED SLOWER [pinned]}, the numbers being how many runs to make.
 * Runs add up from call to call until {@code reset}. A peer gets the mean time that Assay has taken.
 */
public final class BusyMachine {
    private static final Path RUNS = Bench.CHECKOUT.resolve("assay-benchmarks/target/work/bench-runs.jsonl");

    private final String noise;
    private final String subject;
    private final Contest contest;

    private BusyMachine(String noise, String subject) throws IOException, InterruptedException {
        this.noise = noise;
        this.subject = subject;
        this.contest = subject.equals("command") ? new CommandContest() : new LambdaContest();
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        if (List.of(arguments).equals(List.of("reset"))) {
            Files.deleteIfExists(RUNS);
        } else if (arguments.length >= 4) {
            new BusyMachine(arguments.length > 4 ? "pinned" : "free", arguments[0])
                    .run(arguments[1].equals("assay"), Integer.parseInt(arguments[2]), Integer.parseInt(arguments[3]));
        }
        report();
    }

    private void run(boolean assay, int unchanged, int slower) throws IOException, InterruptedException {
        List<Process> loops = new ArrayList<>();
        try {
            for (int core = 0; core < Runtime.getRuntime().availableProcessors(); core++) {
                loops.add(busyLoop(core));
            }
            for (int run = 0; run < unchanged + slower; run++) {
                Sighting sighting = assay ? byAssay(run >= unchanged) : byPeer(run >= unchanged);
                Files.writeString(
                        RUNS, Json.line(sighting) + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            }
        } finally {
            loops.forEach(Process::destroyForcibly);
        }
    }

    /** Linux shares the processors by session, so a pinned loop in its own takes a full half of its core. */
    private Process busyLoop(int core) throws IOException {
        String loop = "sh -c 'while kill -0 " + ProcessHandle.current().pid() + "; do :; done'";
        String placed = noise.equals("pinned") ? "setsid taskset -c " + core + " " + loop : loop;
        return new ProcessBuilder("sh", "-c", "exec " + placed).start();
    }

    private Sighting byAssay(boolean slower) throws IOException, InterruptedException {
        long started = System.nanoTime();
        Result result = contest.assay(slower, recorded().size() + 1);
        double ratio = result.measures().getOrDefault("slowdown", 0).doubleValue();
        return new Sighting(
                noise, subject, "Assay", slower, result.verdict(), ratio, (System.nanoTime() - started) / 1e9);
    }

    private Sighting byPeer(boolean slower) throws IOException, InterruptedException {
        double allowed = recorded().stream()
                .filter(run -> run.tool().equals("Assay")
                        && run.subject().equals(subject)
                        && run.noise().equals(noise))
                .mapToDouble(Sighting::seconds)
                .average()
                .orElseThrow(
                        () -> new IllegalStateException("run Assay first, since the peer gets as long as it took"));
        long started = System.nanoTime();
        double ratio = contest.peer(slower, allowed);
        return new Sighting(
                noise,
                subject,
                contest.peer(),
                slower,
                Sighting.verdictOn(ratio),
                ratio,
                (System.nanoTime() - started) / 1e9);
    }

    private static void report() throws IOException {
        Bench.header("loops", "subject", "tool", "code", "pass", "fail", "void", "ratios seen", "median s", "worst s");
        recorded().stream()
                .collect(Collectors.groupingBy(Sighting::group, TreeMap::new, Collectors.toList()))
                .forEach((group, runs) -> {
                    List<Verdict> verdicts =
                            runs.stream().map(Sighting::verdict).toList();
                    List<Double> ratios = runs.stream().map(Sighting::ratio).toList();
                    List<Double> seconds = runs.stream().map(Sighting::seconds).toList();
                    Bench.row(
                            group,
                            Collections.frequency(verdicts, Verdict.PASS),
                            Collections.frequency(verdicts, Verdict.FAIL),
                            Collections.frequency(verdicts, Verdict.VOID),
                            String.format(
                                    Locale.ROOT, "%.3f to %.3f", Collections.min(ratios), Collections.max(ratios)),
                            Bench.median(seconds),
                            Collections.max(seconds));
                });
    }

    private static List<Sighting> recorded() throws IOException {
        List<Sighting> runs = new ArrayList<>();
        for (String line : Files.exists(RUNS) ? Files.readAllLines(RUNS) : List.<String>of()) {
            runs.add(Json.read(line, Sighting.class));
        }
        return runs;
    }
}
