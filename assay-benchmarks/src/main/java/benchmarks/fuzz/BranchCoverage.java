package benchmarks.fuzz;

import benchmarks.Bench;
import dev.assay.internal.files.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The branches that each tool's inputs cover, as JaCoCo counts them in the subject's own jar. The tools run at the same
 * time, on a core each, and swap cores from seed to seed. Arguments, all optional: seeds, seconds, and the names of
 * subjects. By default those are the five that Assay was not tuned on.
 */
public final class BranchCoverage {
    private static final Path SUBJECTS = Bench.CHECKOUT.resolve("assay-benchmarks/src/main/resources/coverage");
    private static final String JACOCO_AGENT = "org.jacoco:org.jacoco.agent:0.8.14:runtime";
    private static final String JACOCO_CLI = "org.jacoco:org.jacoco.cli:0.8.14:nodeps";
    private static final String BRANCHES_COVERED = "BRANCH_COVERED";

    private static final int HANG_SECONDS = 45;

    private BranchCoverage() {}

    public static void main(String[] arguments) throws IOException, InterruptedException, ExecutionException {
        int seeds = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 5;
        int seconds = arguments.length > 1 ? Integer.parseInt(arguments[1]) : 60;
        List<String> only = Arrays.stream(arguments).skip(2).toList();
        Bench.header(
                "subject",
                "Assay",
                "Jazzer",
                "ratio of medians",
                "Assay, a second",
                "Jazzer, a second",
                "Jazzer ended early");
        for (String line : Files.readAllLines(SUBJECTS.resolve("subjects.tsv"))) {
            String[] subject = line.split("\t");
            if (only.isEmpty() ? subject[2].equals("no") : only.contains(subject[0])) {
                compare(subject[0], prepare(subject[0], subject[1]), seeds, seconds);
            }
        }
    }

    private static Contest prepare(String name, String release) throws IOException, InterruptedException {
        Path folder = Bench.folder("coverage/" + name);
        Path written = SUBJECTS.resolve(name).resolve("seeds");
        Contest contest = new Contest(
                folder,
                SUBJECTS.resolve(name).resolve("CoverageTarget.java"),
                release,
                Files.exists(written) ? written : folder.resolve("seeds"));
        contest.prepare(JACOCO_AGENT, JACOCO_CLI);
        String javac = Bench.JAVA + "c";
        contest.require(List.of(javac, "-cp", "classes", "-d", "replay", SUBJECTS + "/Replay.java"));
        if (!Files.exists(written)) {
            contest.require(List.of(javac, "--release", "8", "-d", "seeds", SUBJECTS + "/Seed.java"));
        }
        return contest;
    }

    private static void compare(String name, Contest contest, int seeds, int seconds)
            throws IOException, InterruptedException, ExecutionException {
        List<Contest.Score> assay = new ArrayList<>();
        List<Contest.Score> jazzer = new ArrayList<>();
        for (int seed : IntStream.rangeClosed(1, seeds).toArray()) {
            FutureTask<Contest.Score> peer =
                    new FutureTask<>(() -> contest.onCore(seed % 2).jazzer(seed, seconds, HANG_SECONDS));
            new Thread(peer).start();
            assay.add(contest.onCore(1 - seed % 2).assay(seed, seconds));
            jazzer.add(peer.get());
        }
        FutureTask<List<Double>> counted = new FutureTask<>(() -> branches(contest, jazzer));
        new Thread(counted).start();
        List<Double> own = branches(contest, assay);
        List<Double> peers = counted.get();
        Bench.row(
                name,
                spread(own),
                spread(peers),
                Bench.median(own) / Bench.median(peers),
                rate(assay),
                rate(jazzer),
                jazzer.stream().filter(score -> score.perSecond() == 0).count());
    }

    private static List<Double> branches(Contest contest, List<Contest.Score> scores)
            throws IOException, InterruptedException {
        List<Double> counts = new ArrayList<>();
        for (Contest.Score score : scores) {
            Path work = Files.createTempDirectory(contest.folder(), "count");
            Files.write(
                    work.resolve("inputs"),
                    Stream.of(Folders.files(contest.seeds()), Folders.files(score.corpus()))
                            .flatMap(List::stream)
                            .map(Path::toString)
                            .toList());
            String jars = contest.jars(contest.release());
            String agent = "-javaagent:" + ownJar(contest, JACOCO_AGENT);
            java(work, agent, "-ea", "-Xmx1g", "-cp", "../classes:../replay:" + jars, "Replay", "inputs");
            java(
                    work,
                    "-jar",
                    ownJar(contest, JACOCO_CLI),
                    "report",
                    "jacoco.exec",
                    "--csv=classes.csv",
                    "--classfiles=" + ownJar(contest, contest.release()));
            List<String> rows = Files.readAllLines(work.resolve("classes.csv"));
            // Counted from the right, since a class's name may hold a comma.
            List<String> columns = List.of(rows.get(0).split(","));
            int fromRight = columns.size() - columns.indexOf(BRANCHES_COVERED);
            counts.add(rows.stream()
                    .skip(1)
                    .map(row -> row.split(","))
                    .mapToDouble(cells -> Integer.parseInt(cells[cells.length - fromRight]))
                    .sum());
        }
        return counts;
    }

    private static void java(Path work, String... arguments) throws IOException, InterruptedException {
        Stream<String> quickStart = Stream.of(Bench.JAVA, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");
        Bench.measure(work, Stream.concat(quickStart, Stream.of(arguments)).toList())
                .requireSuccess();
    }

    private static String ownJar(Contest contest, String coordinates) throws IOException {
        return contest.jars(coordinates).split(":")[0];
    }

    private static String spread(List<Double> counts) {
        return "%,.0f (%,.0f to %,.0f)"
                .formatted(Bench.median(counts), Collections.min(counts), Collections.max(counts));
    }

    private static double rate(List<Contest.Score> scores) {
        return Bench.median(scores.stream().map(Contest.Score::perSecond).toList());
    }
}
