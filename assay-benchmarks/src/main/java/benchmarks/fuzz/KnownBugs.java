package benchmarks.fuzz;

import benchmarks.Bench;
import dev.assay.internal.text.Formats;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Which real, long-fixed bugs each tool finds. A bug counts if an input fails on the buggy release and passes on the
 * fixed one. Two runs go at a time. Arguments, all optional: runs, seconds, and the names of bugs.
 */
public final class KnownBugs {
    private static final Path BUGS = Bench.CHECKOUT.resolve("assay-benchmarks/src/main/resources/known-bugs");

    /** The size of the smallest input that counts, if there is one. */
    private record Outcome(OptionalLong size, double reductionSeconds) {}

    private record Row(String bug, String tunedOn, List<Future<Outcome>> assay, List<Future<Outcome>> jazzer) {}

    private KnownBugs() {}

    public static void main(String[] arguments) throws IOException, InterruptedException, ExecutionException {
        int runs = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 2;
        int seconds = arguments.length > 1 ? Integer.parseInt(arguments[1]) : 20;
        List<String> only = Arrays.stream(arguments).skip(2).toList();
        Map<Contest, String[]> contests = new LinkedHashMap<>();
        for (String line :
                Files.readAllLines(BUGS.resolve("bugs.tsv")).stream().skip(1).toList()) {
            String[] bug = line.split("\t");
            if (only.isEmpty() || only.contains(bug[0])) {
                Path home = BUGS.resolve(bug[0]);
                Contest contest = new Contest(
                        Bench.folder("known-bugs/" + bug[0]),
                        home.resolve("BugTarget.java"),
                        bug[1],
                        home.resolve("seeds"));
                contest.prepare(bug[2]);
                contests.put(contest, bug);
            }
        }
        ExecutorService pool = Executors.newFixedThreadPool(2);
        List<Row> rows = new ArrayList<>();
        contests.forEach((contest, bug) -> rows.add(new Row(
                bug[0],
                bug[3],
                IntStream.rangeClosed(1, runs)
                        .mapToObj(seed -> pool.submit(() -> judge(contest, contest.assay(seed, seconds), bug[2])))
                        .toList(),
                IntStream.rangeClosed(1, runs)
                        .mapToObj(seed -> pool.submit(() -> judge(contest, contest.jazzer(seed, seconds, 10), bug[2])))
                        .toList())));
        pool.shutdown();
        Bench.header(
                "bug",
                "tuned on",
                "Assay finds",
                "its inputs, bytes",
                "slowest reduction, s",
                "Jazzer finds",
                "its inputs, bytes");
        for (Row row : rows) {
            List<Outcome> assay = outcomes(row.assay());
            List<Outcome> jazzer = outcomes(row.jazzer());
            double slowest =
                    assay.stream().mapToDouble(Outcome::reductionSeconds).max().orElse(0);
            Bench.row(row.bug(), row.tunedOn(), tally(assay), sizes(assay), slowest, tally(jazzer), sizes(jazzer));
        }
    }

    private static Outcome judge(Contest contest, Contest.Score score, String fixed)
            throws IOException, InterruptedException {
        for (Path input : score.inputs().stream()
                .sorted(Comparator.comparingLong(file -> file.toFile().length()))
                .toList()) {
            if (contest.replay(input, fixed) == 0 && contest.replay(input, contest.release()) == 1) {
                return new Outcome(OptionalLong.of(Files.size(input)), score.reductionSeconds());
            }
        }
        return new Outcome(OptionalLong.empty(), score.reductionSeconds());
    }

    private static List<Outcome> outcomes(List<Future<Outcome>> futures)
            throws InterruptedException, ExecutionException {
        List<Outcome> outcomes = new ArrayList<>();
        for (Future<Outcome> future : futures) {
            outcomes.add(future.get());
        }
        return outcomes;
    }

    private static String tally(List<Outcome> outcomes) {
        return outcomes.stream().filter(outcome -> outcome.size().isPresent()).count() + " of " + outcomes.size();
    }

    private static String sizes(List<Outcome> outcomes) {
        return outcomes.stream()
                .flatMapToLong(outcome -> outcome.size().stream())
                .mapToObj(Formats::count)
                .collect(Collectors.joining("; "));
    }
}
