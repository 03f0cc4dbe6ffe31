package dev.assay.mutation.internal.jvm;

import static java.util.Objects.requireNonNull;

import dev.assay.experiment.Inconclusive;
import dev.assay.internal.gate.CheckContext;
import dev.assay.internal.guard.SideEffectGuard;
import dev.assay.internal.guard.WrittenFiles;
import dev.assay.mutation.internal.engine.MutantOutcome;
import dev.assay.mutation.internal.engine.MutantResult;
import dev.assay.mutation.internal.engine.MutantTally;
import dev.assay.mutation.internal.jvm.project.TestedModule;
import dev.assay.mutation.internal.jvm.worker.TestMessages;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** The tests of one module, which try mutants in a JVM for each core. */
final class ModuleTests implements Closeable {
    /** A test counts as endless at this many times the steps that it took with no mutant, and the spare ones. */
    private static final int STEPS_MARGIN = 20;

    private static final long SPARE_STEPS = 1_000_000;
    private static final int TIME_MARGIN = 3;
    private static final int MAX_NAMED = 20;
    private static final long SPARE_NANOS = Duration.ofSeconds(3).toNanos();

    private final CheckContext context;
    private final MutantTally tally;
    private final TestSurvey.Surveyed survey;
    private final TestOrder order;
    private final List<GuardedRunner> runners = new ArrayList<>();
    private final WrittenFiles written = new WrittenFiles();
    private volatile Supplier<Duration> timeLeft;

    /** Runs the tests with no mutant. */
    ModuleTests(
            CheckContext context,
            TestedModule module,
            List<String> classNames,
            MutatedClasses classes,
            MutantTally tally)
            throws IOException, InterruptedException {
        this.context = context;
        this.tally = tally;
        this.timeLeft = tally::timeLeft;
        TestJvm first = new TestJvm(context, module, classes);
        this.survey = new TestSurvey(context, first, tally).run(module, classNames);
        written.keep(survey.effects());
        boolean guarded = SideEffectGuard.isWanted(context.settings());
        List<SurveyedTest> tests = survey.tests().stream()
                .filter(test -> !guarded || test.use().outside() == null)
                .toList();
        List<SurveyedTest> refused = survey.tests().stream()
                .filter(test -> guarded
                        && test.use().outside() != null
                        && !test.reached().isEmpty())
                .toList();
        if (!refused.isEmpty()) {
            throw needsDisposable(refused, requireNonNull(refused.get(0).use().outside()));
        }
        this.order = new TestOrder(
                tests,
                test -> tally.unreliableTest(test.name(), "is flaky or needs other tests: it fails in a new JVM"));
        boolean reachesOut = survey.use().outside() != null;
        if (guarded && reachesOut) {
            // A connection may still be open there.
            first.close();
        }
        TestMessages.Prepare prepare =
                new TestMessages.Prepare(tests.stream().map(this::bounded).toList(), survey.effects());
        Lock files = new ReentrantLock();
        // Two JVMs cannot share a port, and would disturb each other in a database.
        int jvms = survey.use().fixedPort() || (reachesOut && !guarded)
                ? 1
                : Runtime.getRuntime().availableProcessors();
        for (int index = 0; index < jvms; index++) {
            runners.add(new GuardedRunner(
                    index == 0 ? first : new TestJvm(context, module, classes),
                    prepare,
                    test -> tests.get(test).use().files(),
                    files,
                    () -> timeLeft.get()));
        }
    }

    /** The reason is that of the first test. */
    static Inconclusive needsDisposable(List<SurveyedTest> tests, String reason) {
        String names = tests.stream().limit(MAX_NAMED).map(SurveyedTest::name).collect(Collectors.joining("\n"));
        return new Inconclusive(
                "no mutant may run " + tests.get(0).name() + ", since " + reason + ", and 'disposable' is not set",
                "If whatever the tests reach may be damaged, set 'disposable: true'. Or leave these out, with "
                        + TestSurvey.WAY_TO_LEAVE_OUT + ":\n" + names);
    }

    boolean reachesMutants() {
        return survey.tests().stream().anyMatch(test -> !test.reached().isEmpty());
    }

    /** Tries the mutants, until all have an outcome or the time is up. The consumer is called from several threads. */
    void tryAll(List<JvmMutant> mutants, BiConsumer<JvmMutant, MutantResult> results)
            throws IOException, InterruptedException {
        Queue<JvmMutant> waiting = new ConcurrentLinkedQueue<>(mutants);
        // The first is left as it is, for the control.
        SurvivorsInDoubt inDoubt = new SurvivorsInDoubt(order, runners.get(runners.size() - 1));
        BiConsumer<JvmMutant, MutantResult> sorting = (mutant, result) -> {
            if (result.outcome() == MutantOutcome.SURVIVED
                    && mutant.omitsAnEffect()
                    && !survey.runOnce().get(mutant.number())) {
                inDoubt.add(mutant, result);
            } else {
                results.accept(mutant, result);
            }
        };
        ExecutorService threads = Executors.newFixedThreadPool(runners.size());
        try {
            CompletionService<Boolean> finished = new ExecutorCompletionService<>(threads);
            runners.forEach(runner -> finished.submit(() -> drain(waiting, runner, sorting)));
            for (int left = runners.size(); left > 0; left--) {
                finished.take().get();
            }
            try {
                inDoubt.tryInNewJvms();
            } catch (GuardedRunner.OutOfTime e) {
                tally.note("the time ran out before each survivor had been tried in a new JVM");
            }
            inDoubt.forEach(results);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof RuntimeException unchecked) {
                throw unchecked;
            }
            throw new IOException(e.getCause());
        } finally {
            threads.shutdownNow();
        }
    }

    /** The control: the tests that caught mutants run with none, in a JVM that mutants have used. */
    MutantOutcome tryUnchanged() throws IOException, InterruptedException {
        timeLeft = context.deadline()::left;
        try {
            return new MutantTrial(MutantTrial.NO_MUTANT, order, runners.get(0), test -> {})
                    .decide(order.catchers(), List.of());
        } catch (GuardedRunner.OutOfTime e) {
            throw new Inconclusive(
                    "the control was still running at " + context.deadline().describeLimit(),
                    "Give it a longer 'timeout'.");
        }
    }

    /** Ends the JVMs. They start again if there are more mutants. */
    @Override
    public void close() throws IOException {
        for (GuardedRunner runner : runners) {
            runner.discard();
        }
        written.restore();
    }

    private boolean drain(Queue<JvmMutant> waiting, GuardedRunner runner, BiConsumer<JvmMutant, MutantResult> results)
            throws IOException, InterruptedException {
        try {
            for (JvmMutant mutant = waiting.poll(); mutant != null && tally.hasTime(); mutant = waiting.poll()) {
                results.accept(mutant, decide(mutant, runner));
            }
            return true;
        } catch (GuardedRunner.OutOfTime e) {
            return false;
        }
    }

    private MutantResult decide(JvmMutant mutant, GuardedRunner runner) throws IOException, InterruptedException {
        int number = mutant.number();
        List<Integer> afterwards = new ArrayList<>();
        if (survey.runOnce().get(number)) {
            // A test may meet what it left in a static field without ever reaching it.
            afterwards.addAll(order.choose(mutant, test -> test.reached().get(number)));
            afterwards.addAll(order.choose(mutant, test -> !test.reached().get(number)));
        }
        MutantOutcome outcome = MutantTrial.of(mutant, order, runner)
                .decide(order.choose(mutant, test -> test.affected().get(number)), afterwards);
        List<String> names = outcome != MutantOutcome.SURVIVED
                ? List.of()
                : order.choose(mutant, test -> test.reached().get(mutant.number())).stream()
                        .map(test -> order.get(test).name())
                        .sorted()
                        .distinct()
                        .toList();
        return new MutantResult(
                mutant.shown(),
                outcome == MutantOutcome.SURVIVED && names.isEmpty() ? MutantOutcome.UNCOVERED : outcome,
                names);
    }

    private TestMessages.BoundedTest bounded(SurveyedTest test) {
        return new TestMessages.BoundedTest(
                test.ids(),
                STEPS_MARGIN * test.steps() + 2 * survey.startUpSteps() + SPARE_STEPS,
                TIME_MARGIN * (test.nanos() + survey.slowestNanos()) + SPARE_NANOS);
    }
}
