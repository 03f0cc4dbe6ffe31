package dev.assay.cli.internal;

import static java.util.Objects.requireNonNull;

import dev.assay.internal.config.Deal;
import dev.assay.internal.config.Selection;
import dev.assay.internal.files.Folders;
import dev.assay.internal.gate.CommonKeys;
import dev.assay.internal.gate.Definition;
import dev.assay.internal.gate.Profile;
import dev.assay.internal.gate.Spreading;
import dev.assay.internal.report.Console;
import dev.assay.internal.report.RunFolder;
import dev.assay.internal.result.Report;
import dev.assay.internal.result.Result;
import dev.assay.internal.result.Shard;
import dev.assay.internal.run.Door;
import dev.assay.internal.run.Runner;
import dev.assay.internal.text.Spelling;
import dev.assay.internal.text.Text;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;

/** Runs the selected checks of a plan into a run folder. */
record Execution(Session session, Plan plan, RunFlags flags, Optional<Shard> shard, int jobs) {
    Execution(Session session, Plan plan, RunFlags flags) {
        this(session, plan, flags, Optional.empty(), 1);
    }
    /** Gives the exit code. */
    int run(Selection selection) throws IOException {
        List<Definition> selected =
                plan.suite().checks().stream().filter(selection::includes).toList();
        List<Definition> share = shard.map(part -> new Deal(part, flags.startAt()).shareOf(selected))
                .orElse(selected);
        RunFolder folder = enrol(share, selected);
        Folders.writeAtomically(session.lastRunPointer(), folder.root().toString());
        for (String prefix : selection.unmatched(plan.suite().names())) {
            String summary = Text.line("no check's name starts with '" + prefix + "'");
            Result result = Result.unfinished(
                    "--only " + prefix,
                    "selection",
                    summary,
                    Spelling.hint(prefix, plan.suite().names()),
                    "");
            session.console().result(result);
            if (!selected.isEmpty() && shard.map(Shard::index).orElse(1) == 1) {
                folder.record(result.name(), result);
            }
        }
        if (selected.isEmpty()) {
            session.console().say("No check was selected, so the run is void.");
        }
        int code = execute(share, folder, Optional.empty());
        // With more shards than checks, some have nothing to do.
        return share.isEmpty() && !selected.isEmpty() ? ExitCode.PASSED : code;
    }

    int replay(Definition check, Path finding) throws IOException {
        return execute(List.of(check), enrol(List.of(check), List.of(check)), Optional.of(finding));
    }

    /** The checks that other shards run are theirs to report. */
    private RunFolder enrol(List<Definition> share, List<Definition> selected) throws IOException {
        share.forEach(check -> check.validate(flags.hosts()));
        Map<String, Map<String, String>> spread = share.stream()
                .filter(check -> check.settings().has(Spreading.SHARD))
                .collect(Collectors.toMap(
                        Definition::name, check -> check.settings().map(CommonKeys.KNOWN)));
        RunFolder folder =
                new Destination(session, flags).open(plan.invocation(), shard.map(part -> part.spreading(spread)));
        for (Definition check : share) {
            folder.record(
                    check.name(),
                    Result.neverStarted(
                            check.name(), check.gate().name(), door(check).rerun(check.name())));
        }
        Set<String> names = selected.stream().map(Definition::name).collect(Collectors.toSet());
        for (String name : plan.suite().names()) {
            if (!names.contains(name)) {
                folder.leaveOut(name, name);
            }
        }
        return folder;
    }

    private int execute(List<Definition> checks, RunFolder folder, Optional<Path> replay) throws IOException {
        Console console = session.console();
        console.alignTo(checks.stream().map(Definition::name).toList());
        if (flags.profile() == Profile.LONG) {
            console.say("profile long, seed " + flags.seed());
        }
        try (Runner runner = new Runner(folder, flags.options(session, plan.directory(), replay), console)) {
            folder.publish();
            Map<Boolean, List<Definition>> byMode = checks.stream()
                    .collect(Collectors.partitioningBy(
                            check -> jobs > 1 && !check.gate().measures()));
            // The other shards do not wait.
            List<Definition> timed = checks.stream()
                    .filter(check -> check.settings().has(Spreading.START))
                    .toList();
            for (Definition check : timed) {
                runOne(check, runner);
            }
            sideBySide(requireNonNull(byMode.get(true)), runner);
            for (Definition check : requireNonNull(byMode.get(false))) {
                if (!timed.contains(check)) {
                    runOne(check, runner);
                }
            }
            Report report = runner.finish();
            console.totals(report, session.shown(folder.mainReport()));
            return ExitCode.of(report.verdict());
        }
    }

    private void sideBySide(List<Definition> checks, Runner runner) throws IOException {
        ExecutorService pool = Executors.newFixedThreadPool(jobs);
        try {
            List<Callable<Void>> work = checks.stream()
                    .<Callable<Void>>map(check -> () -> {
                        runOne(check, runner);
                        return null;
                    })
                    .toList();
            for (Future<Void> done : pool.invokeAll(work)) {
                done.get();
            }
        } catch (ExecutionException e) {
            throw e.getCause() instanceof IOException cause ? cause : new IOException(e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            pool.shutdownNow();
        }
    }

    private void runOne(Definition check, Runner runner) throws IOException {
        if (!runner.isAborted()) {
            runner.run(check, door(check));
        }
    }

    private Door door(Definition check) {
        // A shard's seed is its own, but a load cannot be repeated by one shard.
        Optional<Shard> seeded = check.settings()
                .find(Spreading.SHARD)
                .filter(part -> !check.settings().has(Spreading.START));
        return new CliDoor(session, plan.invocation(), flags, seeded);
    }
}
