package dev.assay.mutation.internal.jvm;

import dev.assay.experiment.Inconclusive;
import dev.assay.internal.gate.CheckContext;
import dev.assay.internal.guard.SharedUse;
import dev.assay.internal.guard.UnmutatedEffects;
import dev.assay.internal.worker.WorkerLost;
import dev.assay.mutation.internal.engine.MutantTally;
import dev.assay.mutation.internal.jvm.project.TestedModule;
import dev.assay.mutation.internal.jvm.worker.TestMessages;
import dev.assay.mutation.internal.jvm.worker.TestMessages.Measured;
import dev.assay.mutation.internal.jvm.worker.TestMessages.TestMethod;
import dev.assay.mutation.internal.jvm.worker.TestMessages.Trace;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Runs a module's tests with no mutant. Each class runs once as a whole. Then each test that reached a mutant runs again
 * by itself, as it will against mutants. That shows which are flaky, and which mutants lie in code that runs only once.
 */
final class TestSurvey {
    static final String WAY_TO_LEAVE_OUT = "'-Dtest=!NAME' in 'maven-options', or the filter of Gradle's test task";

    /** A test is repeated while it has taken less than this in all. */
    private static final long REPEAT_NANOS = Duration.ofMillis(20).toNanos();

    private static final int MAX_REPEATS = 3;
    /** A class whose set-up takes longer than this, and than its methods, runs as one test. */
    private static final long SLOW_SET_UP_NANOS = Duration.ofMillis(300).toNanos();

    /**
     * What the survey found.
     *
     * @param runOnce the mutants whose effects may be kept in a static field, where any test could meet them
     * @param slowestNanos the longest that a test took when it had to load its classes
     * @param startUpSteps those that were taken only in the first runs
     */
    record Surveyed(
            List<SurveyedTest> tests,
            BitSet runOnce,
            long slowestNanos,
            long startUpSteps,
            SharedUse use,
            UnmutatedEffects effects) {}

    private record FirstRun(String className, boolean ordered, List<TestMethod> passed, Measured measured) {}

    private final CheckContext context;
    private final TestJvm jvm;
    private final MutantTally tally;
    private final List<SurveyedTest> tests = new ArrayList<>();
    private final BitSet runOnce = new BitSet();
    private SharedUse use = SharedUse.NOTHING;
    private long slowestNanos;
    private long startUpSteps;
    private String running = "";
    private @Nullable String firstFailure;

    TestSurvey(CheckContext context, TestJvm jvm, MutantTally tally) {
        this.context = context;
        this.jvm = jvm;
        this.tally = tally;
    }

    static Inconclusive onlyTestNg(TestedModule module) {
        return new Inconclusive(
                "the tests of " + module.name() + " use TestNG, not JUnit",
                "Leave that module out with " + module.wayToLeaveOutModule() + ".");
    }

    Surveyed run(TestedModule module, List<String> classNames) throws IOException, InterruptedException {
        BiPredicate<String, TestMethod> filter = module.testFilter();
        List<FirstRun> runs = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (String className : classNames) {
            context.display().progress("running " + (running = className));
            TestMessages.FoundTests found = ask(new TestMessages.FindTests(className), TestMessages.FoundTests.class);
            List<TestMethod> methods = found.methods().stream()
                    .filter(method -> filter.test(className, method) && seen.add(method.id()))
                    .toList();
            if (!methods.isEmpty()) {
                runs.add(runFirst(className, found.ordered(), methods));
            }
        }
        if (runs.isEmpty() && module.usesTestNg()) {
            throw onlyTestNg(module);
        }
        if (firstFailure != null && runs.stream().allMatch(run -> run.passed().isEmpty())) {
            throw new Inconclusive(
                    "no test of " + module.name() + " passes with no mutant",
                    "Mend them, or leave that module out with " + module.wayToLeaveOutModule() + ".\n" + firstFailure);
        }
        for (FirstRun run : runs) {
            context.display().progress("repeating " + (running = run.className()));
            if (run.ordered() || isSetUpSlow(run)) {
                add(run.className(), run.passed(), run);
            } else {
                for (TestMethod method : run.passed()) {
                    add(method.name(), List.of(method), run);
                }
            }
        }
        return new Surveyed(
                tests,
                runOnce,
                slowestNanos,
                startUpSteps,
                use,
                ask(new TestMessages.AskEffects(), UnmutatedEffects.class));
    }

    private FirstRun runFirst(String className, boolean ordered, List<TestMethod> methods)
            throws IOException, InterruptedException {
        Measured measured = measure(methods);
        if (measured.around().failure() != null) {
            leaveOut(className, methods, measured);
            return new FirstRun(className, ordered, List.of(), measured);
        }
        List<TestMethod> passed = new ArrayList<>();
        for (TestMethod method : methods) {
            Trace trace = measured.methods().get(method.id());
            if (trace != null && trace.failure() != null) {
                leaveOut(method.name(), List.of(method), measured);
            } else if (trace != null) {
                passed.add(method);
            }
        }
        return new FirstRun(className, ordered, passed, measured);
    }

    /** A test that fails may still have been the first to fill a cache that the others use. */
    private void leaveOut(String name, List<TestMethod> methods, Measured measured)
            throws IOException, InterruptedException {
        RunTotal first = RunTotal.of(measured, methods);
        tally.unreliableTest(name, "fails (" + first.failure() + ")");
        firstFailure = Objects.requireNonNullElse(firstFailure, name + ": " + first.failure());
        if (!first.counts().isEmpty()) {
            runOnce.or(first.runOnlyAtFirst(List.of(RunTotal.of(measure(methods), methods))));
        }
    }

    /** The first run also loaded classes, so a second one decides. */
    private boolean isSetUpSlow(FirstRun run) throws IOException, InterruptedException {
        long least = Math.max(
                SLOW_SET_UP_NANOS,
                run.measured().methods().values().stream()
                                .mapToLong(Trace::nanos)
                                .sum()
                        / 2);
        return run.passed().size() > 1
                && run.measured().around().nanos() > least
                && !RunTotal.of(run.measured(), run.passed()).counts().isEmpty()
                && measure(run.passed().subList(0, 1)).around().nanos() > least;
    }

    private void add(String name, List<TestMethod> methods, FirstRun run) throws IOException, InterruptedException {
        if (methods.isEmpty()) {
            return;
        }
        RunTotal first = RunTotal.of(run.measured(), methods);
        List<RunTotal> repeats = new ArrayList<>();
        List<String> failures = new ArrayList<>();
        for (long spent = 0;
                !first.counts().isEmpty()
                        && (spent < REPEAT_NANOS || !failures.isEmpty())
                        && repeats.size() + failures.size() < MAX_REPEATS; ) {
            Measured measured = measure(methods);
            RunTotal repeat = RunTotal.of(measured, methods);
            spent += repeat.nanos();
            if (repeat.failure() != null || measured.methods().isEmpty()) {
                failures.add(Objects.requireNonNullElse(repeat.failure(), "it did not run"));
            } else {
                repeats.add(repeat);
            }
        }
        runOnce.or(first.runOnlyAtFirst(repeats));
        // One that never passes again has left static state behind, and can still be of use in a new JVM.
        if (!failures.isEmpty() && !repeats.isEmpty()) {
            tally.unreliableTest(name, "is flaky (" + failures.get(0) + ")");
            return;
        }
        RunTotal last = repeats.isEmpty() ? first : repeats.get(repeats.size() - 1);
        BitSet reached = first.reached();
        BitSet affected = new BitSet();
        for (RunTotal repeat : repeats) {
            reached.or(repeat.reached());
            affected.or(repeat.affected());
        }
        slowestNanos = Math.max(slowestNanos, first.nanos());
        startUpSteps += Math.max(0, first.steps() - last.steps());
        tests.add(new SurveyedTest(
                name,
                run.className(),
                methods.stream().map(TestMethod::id).toList(),
                reached,
                affected,
                last.steps(),
                last.nanos(),
                first.use().and(last.use()),
                !repeats.isEmpty()));
    }

    private Measured measure(List<TestMethod> methods) throws IOException, InterruptedException {
        Measured measured = ask(
                new TestMessages.Measure(methods.stream().map(TestMethod::id).toList()), Measured.class);
        use = measured.methods().values().stream()
                .map(Trace::use)
                .reduce(use.and(measured.around().use()), SharedUse::and);
        return measured;
    }

    private <T> T ask(Record question, Class<T> answer) throws IOException, InterruptedException {
        try {
            return jvm.ask(question, answer, context.deadline().left());
        } catch (WorkerLost lost) {
            throw new Inconclusive(
                    lost.getMessage() + " as it ran " + running + " with no mutant",
                    "Mend that test, or leave it out with " + WAY_TO_LEAVE_OUT + ".\n"
                            + lost.exit().lastWords());
        }
    }
}
