package dev.assay.internal.fuzzing;

import static java.util.Objects.requireNonNull;

import dev.assay.internal.gate.Context;
import dev.assay.internal.text.Figures;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The mutating processes of a campaign. One that the target takes down is replaced, so that the search goes on. */
final class Swarm {
    private static final Duration POLL = Duration.ofMillis(50);
    /** A count of runs has no time of its own, and a shallow hang would make it last for hours. */
    private static final Duration AFTER_FIRST_DEFECT = Duration.ofSeconds(10);

    private static final int MAX_FRUITLESS_RESTARTS = 25;
    private static final int MAX_POINTS = 400;

    /** Coverage at a moment. */
    record Point(double seconds, int edges) {}

    private final Context context;
    private final Engine engine;
    private final Triage triage;
    private final Budget budget;
    private final Mutation.Plan whole;
    private final Map<Mutation, Long> running = new LinkedHashMap<>();
    private final List<Point> coverage = new ArrayList<>();
    private final long started = System.nanoTime();
    private long endMillis;
    private long finishedExecutions;
    private int launches;
    private int fruitless;
    private int edges;

    Swarm(Context context, Engine engine, Triage triage, Budget budget, Mutation.Plan whole) {
        this.context = context;
        this.engine = engine;
        this.triage = triage;
        this.budget = budget;
        this.whole = whole;
        this.endMillis = whole.endMillis();
    }

    void run() throws IOException, InterruptedException {
        for (int worker = 0; worker < budget.workers(); worker++) {
            launch(whole.runs() / budget.workers() + (worker < whole.runs() % budget.workers() ? 1 : 0));
        }
        while (!running.isEmpty()) {
            for (Mutation mutation : List.copyOf(running.keySet())) {
                tend(mutation);
            }
            context.progress(Figures.count(executions(), "execution") + ", " + Figures.count(edges, "edge") + ", "
                    + Figures.count(triage.count(), "finding"));
        }
        coverage.add(new Point(seconds(), edges));
    }

    long executions() {
        return finishedExecutions
                + running.keySet().stream().mapToLong(Mutation::executions).sum();
    }

    List<Point> coverage() {
        return List.copyOf(coverage);
    }

    private void tend(Mutation mutation) throws IOException, InterruptedException {
        if (System.currentTimeMillis() >= endMillis) {
            mutation.stop();
        }
        int before = triage.count();
        for (Crash crash : mutation.poll(POLL)) {
            triage.suspected(crash);
        }
        fruitless = triage.count() > before ? 0 : fruitless;
        if (budget.duration().isEmpty() && triage.hasNewDefects()) {
            endMillis = Math.min(endMillis, System.currentTimeMillis() + AFTER_FIRST_DEFECT.toMillis());
        }
        record(mutation.coveredEdges());
        if (mutation.state() != Mutation.State.RUNNING) {
            mutation.close();
            finishedExecutions += mutation.executions();
            long runsLeft = requireNonNull(running.remove(mutation)) - mutation.executions();
            boolean worthIt =
                    ++fruitless <= MAX_FRUITLESS_RESTARTS || budget.duration().isPresent();
            if (mutation.state() == Mutation.State.DIED && worthIt && System.currentTimeMillis() < endMillis) {
                launch(runsLeft);
            }
        }
    }

    private void launch(long runs) throws IOException, InterruptedException {
        if (runs > 0) {
            Mutation.Plan own = new Mutation.Plan(
                    whole.corpus(),
                    whole.seeds(),
                    whole.dictionary(),
                    whole.maxLength(),
                    whole.seed() + launches++,
                    runs,
                    endMillis,
                    whole.hangLimit(),
                    whole.shared());
            running.put(engine.mutate(own), runs);
        }
    }

    private void record(int covered) {
        if (covered > edges) {
            edges = covered;
            coverage.add(new Point(seconds(), edges));
        }
        if (coverage.size() > MAX_POINTS) {
            for (int index = coverage.size() - 2; index > 0; index -= 2) {
                coverage.remove(index);
            }
        }
    }

    private double seconds() {
        return Math.round((System.nanoTime() - started) / 1e6) / 1e3;
    }
}
