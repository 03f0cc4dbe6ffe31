package dev.assay.internal.run;

import static java.util.Objects.requireNonNull;

import dev.assay.internal.files.Folders;
import dev.assay.internal.gate.Gates;
import dev.assay.internal.report.RunFolder;
import dev.assay.internal.result.Report;
import dev.assay.internal.result.Result;
import dev.assay.internal.result.RunHeader;
import dev.assay.internal.result.Shard;
import dev.assay.internal.settings.UsageException;
import dev.assay.internal.text.Hashes;
import dev.assay.internal.text.Json;
import dev.assay.internal.text.Text;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.BinaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Joins runs, or the shards of one, into a new run folder. The order in which they are given changes nothing. */
public final class Merge {
    private static final Pattern ALLOWED_HOST = Pattern.compile(" --allow-host \\S+");

    private final List<RunFolder> runs;
    private final Gates gates;
    private final Path directory;

    /**
     * Takes the runs that count: one for each shard, and one for each copy of a folder.
     *
     * @param directory where the commands that repeat findings will be typed
     * @throws UsageException if shards come from different commits or configs
     */
    public Merge(List<RunFolder> given, Gates gates, Path directory) throws IOException {
        this.gates = gates;
        this.directory = directory;
        Map<String, RunFolder> counted = new TreeMap<>();
        for (RunFolder run : given) {
            Shard shard = run.header().shard();
            String identity = shard == null
                    ? run.header().started() + " " + Hashes.hex(Json.line(run.report()), 16)
                    : String.format(Locale.ROOT, "shard %05d", shard.index());
            // A shard that was run again stands for its earlier attempt.
            counted.merge(
                    identity,
                    run,
                    BinaryOperator.maxBy(
                            Comparator.comparing(each -> each.header().started())));
        }
        requireOneWhole(given);
        this.runs = List.copyOf(counted.values());
    }

    public RunFolder into(Path root) throws IOException {
        RunHeader first = runs.stream()
                .map(RunFolder::header)
                .min(Comparator.comparing(RunHeader::started))
                .orElseThrow();
        boolean isOneInvocation = runs.stream().allMatch(run -> run.header().shard() != null) || runs.size() == 1;
        RunFolder merged = RunFolder.open(
                root,
                new RunHeader(
                        Report.FORMAT,
                        "merge " + UUID.randomUUID(),
                        first.seed(),
                        first.profile(),
                        first.started(),
                        isOneInvocation ? first.invocation() : null,
                        null));
        Set<String> ran = new HashSet<>();
        Set<String> notRun = new TreeSet<>();
        Map<String, Reunion> spread = new LinkedHashMap<>();
        int entries = 0;
        for (RunFolder run : runs) {
            Report report = run.report();
            Shard shard = run.header().shard();
            for (Result result : shard == null && report.checks().isEmpty() ? List.of(empty(run)) : report.checks()) {
                String name = result.name();
                if (shard != null && shard.spread().containsKey(name)) {
                    spread.computeIfAbsent(name, unseen -> new Reunion(name, shard, merged, this::doorOf))
                            .add(run, result);
                } else {
                    // Two modules may each have a check of one name, and neither result may be lost.
                    merged.record(ran.add(name) ? name : name + " " + ++entries, moved(result, run, merged));
                }
            }
            notRun.addAll(report.notRun());
            Folders.copyMissing(run.logs(Runner.SHARED_SERVICES), merged.logs(Runner.SHARED_SERVICES));
        }
        for (Map.Entry<String, Reunion> check : spread.entrySet()) {
            String name = check.getKey();
            merged.record(
                    ran.add(name) ? name : name + " " + ++entries,
                    check.getValue().rule(gates));
        }
        notRun.removeAll(ran);
        for (String name : notRun) {
            merged.leaveOut(name, name);
        }
        for (Result missing : missingShards()) {
            merged.record(missing.name(), missing);
        }
        return merged;
    }

    /** Brings a check's files over. A shard's folder may be on another machine, so its findings repeat from here. */
    private Result moved(Result result, RunFolder from, RunFolder to) throws IOException {
        String name = result.name();
        Folders.copyMissing(from.logs(name), to.logs(name));
        Folders.copyMissing(from.findings(name), to.findings(name));
        if (to.header().invocation() == null) {
            return result;
        }
        return result.with(result.findings().stream()
                .map(finding -> finding.input() == null
                        ? finding
                        : finding.repeatedBy(
                                doorOf(result).replay(name, to.finding(name, Folders.safeName(finding.id())))))
                .toList());
    }

    private Door doorOf(Result result) {
        String hosts = ALLOWED_HOST
                .matcher(result.rerun())
                .results()
                .map(MatchResult::group)
                .collect(Collectors.joining());
        return new Door() {
            @Override
            public String rerun(String check) {
                return result.rerun();
            }

            @Override
            public String replay(String check, Path finding) {
                return Text.line("assay replay " + Text.shellWord(Folders.shown(finding, directory)) + hosts);
            }
        };
    }

    private static Result empty(RunFolder run) {
        return Result.unfinished(
                "run of " + run.header().started(), "report", "it selected no check", "Correct that run's filter.", "");
    }

    private List<Result> missingShards() {
        List<Shard> shards = runs.stream()
                .map(run -> run.header().shard())
                .filter(Objects::nonNull)
                .toList();
        Set<Integer> present = shards.stream().map(Shard::index).collect(Collectors.toSet());
        int count = shards.isEmpty() ? 0 : shards.get(0).count();
        return IntStream.rangeClosed(1, count)
                .filter(index -> !present.contains(index))
                .mapToObj(index -> Result.neverReported(index, count, "Run it, and add its folder."))
                .toList();
    }

    private static void requireOneWhole(List<RunFolder> runs) {
        List<RunFolder> shards =
                runs.stream().filter(run -> run.header().shard() != null).toList();
        for (RunFolder run : shards) {
            Shard own = requireNonNull(run.header().shard());
            Shard first = requireNonNull(shards.get(0).header().shard());
            String other = !own.commit().equals(first.commit())
                    ? "commit"
                    : own.count() != first.count()
                            ? "number of shards"
                            : own.config().equals(first.config()) ? "" : "config";
            if (!other.isEmpty()) {
                throw new UsageException(
                        run.root().toString(),
                        "has another " + other + " than the shard in "
                                + shards.get(0).root());
            }
        }
    }
}
