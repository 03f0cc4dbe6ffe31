package dev.assay.internal.fuzzing;

import static java.util.Objects.requireNonNull;

import dev.assay.internal.files.Folders;
import dev.assay.internal.gate.CheckContext;
import dev.assay.internal.result.Exhibit;
import dev.assay.internal.text.Formats;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The mutating processes of a campaign. One that the target takes down is replaced, so that the search goes on. */
final class FuzzerPool {
    private static final Duration POLL = Duration.ofMillis(50);
    /** A count of runs has no time of its own, and a shallow hang would make it last for hours. */
    private static final Duration AFTER_FIRST_DEFECT = Duration.ofSeconds(10);

    private static final int SECONDS_BETWEEN_SAVES = 5;
    private static final int MAX_FRUITLESS_RESTARTS = 25;
    private static final int MAX_POINTS = 400;

    /** A process's part of the runs, and how many it has done. */
    private record Share(long runs, long done) {}

    private final CheckContext context;
    private final FuzzEngine engine;
    private final CrashTriage triage;
    private final FuzzBudget budget;
    private final WorkingCorpus corpus;
    private final int maxLength;
    private final Duration searchTime;
    private final Map<FuzzerProcess, Share> running = new LinkedHashMap<>();
    /** Rows of seconds and edges. */
    private final List<List<Object>> coverage = new ArrayList<>();

    private final long started = System.nanoTime();
    private long deadline;
    private long executions;
    private int launches;
    private int fruitless;
    private int edges;

    FuzzerPool(CheckContext context, FuzzEngine engine, CrashTriage triage, FuzzBudget budget, WorkingCorpus corpus)
            throws IOException {
        this.context = context;
        this.engine = engine;
        this.triage = triage;
        this.budget = budget;
        this.corpus = corpus;
        this.maxLength = budget.maxLengthWith(Folders.files(corpus.seeds()).stream()
                .mapToLong(seed -> seed.toFile().length())
                .max()
                .orElse(0));
        this.deadline = started + budget.available(context.deadline()).toNanos();
        this.searchTime = budget.searchTime().orElse(timeLeft());
    }

    FuzzObservation.Mutations run() throws IOException, InterruptedException {
        // A fuzzer counts its own first pass over the seeds as runs.
        int seeds = Folders.files(corpus.seeds()).size();
        long runs = budget.runs().orElse(Long.MAX_VALUE - seeds) + seeds;
        for (int worker = 0; worker < budget.workers(); worker++) {
            launch(runs / budget.workers() + (worker < runs % budget.workers() ? 1 : 0));
        }
        double saved = 0;
        while (!running.isEmpty()) {
            context.deadline().requireTimeLeft();
            for (FuzzerProcess fuzzer : List.copyOf(running.keySet())) {
                tend(fuzzer);
            }
            if (seconds() - saved > SECONDS_BETWEEN_SAVES) {
                corpus.save();
                saved = seconds();
            }
            String work = Formats.count(executions, "execution") + ", " + Formats.count(edges, "edge");
            context.display().progress(work + ", " + Formats.count(triage.count(), "finding"));
        }
        double ended = seconds();
        coverage.add(List.of(ended, edges));
        context.display().exhibit(Exhibit.chart("Coverage", List.of("seconds", "edges"), coverage));
        return new FuzzObservation.Mutations(
                executions, ended - (double) coverage.get(0).get(0), edges);
    }

    private void tend(FuzzerProcess fuzzer) throws IOException, InterruptedException {
        if (timeLeft().isZero()) {
            fuzzer.stop();
        }
        FuzzerProcess.Progress progress = fuzzer.poll(POLL);
        Share share = requireNonNull(running.get(fuzzer));
        running.put(fuzzer, new Share(share.runs(), progress.executions()));
        executions += progress.executions() - share.done();
        if (executions > 0) {
            // The time counts from the first execution, so a slow start takes nothing from the search.
            endWithin(searchTime);
        }
        record(progress.edges());
        int before = triage.count();
        for (Crash crash : progress.crashes()) {
            triage.suspected(crash);
            if (crash.kind() == Crash.Kind.HANG && triage.reports(crash)) {
                fuzzer.skipHangsIn(crash.identity());
            }
        }
        fruitless = triage.count() > before ? 0 : fruitless;
        if (budget.duration().isEmpty() && triage.hasNewFinding()) {
            endWithin(AFTER_FIRST_DEFECT);
        }
        if (progress.state() != FuzzerProcess.State.RUNNING) {
            fuzzer.close();
            running.remove(fuzzer);
            boolean worthIt =
                    ++fruitless <= MAX_FRUITLESS_RESTARTS || budget.duration().isPresent();
            if (progress.state() == FuzzerProcess.State.DIED
                    && worthIt
                    && !timeLeft().isZero()) {
                launch(share.runs() - progress.executions());
            }
        }
    }

    private void launch(long runs) throws IOException, InterruptedException {
        if (runs <= 0) {
            return;
        }
        FuzzerProcess.Plan plan = new FuzzerProcess.Plan(
                corpus.folder(),
                budget.workers() > 1,
                corpus.seeds(),
                corpus.dictionary(),
                maxLength,
                context.seed() + launches++,
                runs,
                Collections.min(List.of(searchTime, timeLeft())),
                budget.hangLimit());
        running.put(engine.mutate(plan), new Share(runs, 0));
    }

    private void record(int covered) {
        if (covered > edges) {
            edges = covered;
            coverage.add(List.of(seconds(), edges));
        }
        if (coverage.size() > MAX_POINTS) {
            for (int index = coverage.size() - 2; index > 0; index -= 2) {
                coverage.remove(index);
            }
        }
    }

    private void endWithin(Duration time) {
        if (time.compareTo(timeLeft()) < 0) {
            deadline = System.nanoTime() + time.toNanos();
        }
    }

    private Duration timeLeft() {
        return Duration.ofNanos(Math.max(0, deadline - System.nanoTime()));
    }

    private double seconds() {
        return Math.round((System.nanoTime() - started) / 1e6) / 1e3;
    }
}
