package dev.assay.mutation.internal.jvm;

import dev.assay.experiment.Inconclusive;
import dev.assay.mutation.internal.engine.MutantOutcome;
import dev.assay.mutation.internal.jvm.worker.TestMessages.Attempted;
import dev.assay.mutation.internal.jvm.worker.TestMessages.Ending;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntConsumer;

/**
 * Decides what one module's tests make of one mutant. It is tried in a JVM that has run other mutants, which is quick.
 * Wherever static state could have decided the outcome, it is tried again in a new JVM.
 */
final class MutantTrial {
    /** A JVM in which tests run. */
    interface Runner {
        /** Stops at the first test that does not pass. A JVM that is no longer sound is replaced. */
        Attempted run(List<Integer> mutants, List<Integer> tests) throws IOException, InterruptedException;

        /** The next run gets a new JVM. */
        void discard() throws IOException;

        /** That JVM then ends, since its classes were initialised with the mutants on. */
        default Attempted runInNewJvm(List<Integer> mutants, List<Integer> tests)
                throws IOException, InterruptedException {
            discard();
            Attempted attempted = run(mutants, tests);
            discard();
            return attempted;
        }
    }

    static final List<Integer> NO_MUTANT = List.of();

    private final List<Integer> mutant;
    private final TestOrder order;
    private final Runner runner;
    private final IntConsumer onCatch;

    /** The list holds the mutant's number, or nothing for unchanged code. */
    MutantTrial(List<Integer> mutant, TestOrder order, Runner runner, IntConsumer onCatch) {
        this.mutant = mutant;
        this.order = order;
        this.runner = runner;
        this.onCatch = onCatch;
    }

    /** The order learns which test catches it. */
    static MutantTrial of(JvmMutant mutant, TestOrder order, Runner runner) {
        return new MutantTrial(List.of(mutant.number()), order, runner, test -> order.caught(mutant, test));
    }

    /**
     * Runs the tests until one catches it.
     *
     * @param fromTheStart if its code runs only once in a JVM, the tests to run with it on from the start of a new one
     */
    MutantOutcome decide(List<Integer> tests, List<Integer> fromTheStart) throws IOException, InterruptedException {
        Attempted attempted = runner.run(mutant, tests);
        if (attempted.ending() != Ending.PASSED && isMutantsDoing(attempted, tests)) {
            return outcomeOf(attempted);
        }
        if (!fromTheStart.isEmpty()) {
            return inNewJvm(fromTheStart);
        }
        return inNewJvm(attempted.ending() == Ending.PASSED ? attempted.unreached() : tests);
    }

    /** The test must pass with the mutant off and fail with it on again. Otherwise it is flaky, or an earlier mutant left state. */
    private boolean isMutantsDoing(Attempted attempted, List<Integer> tests) throws IOException, InterruptedException {
        List<Integer> suspects = attempted.test() == null ? tests : List.of(attempted.test());
        if (attempted.ending() == Ending.BLOCKED) {
            return passes(suspects);
        }
        boolean isQuick = attempted.ending() == Ending.FAILED
                && order.get(suspects.get(0)).isQuickToRepeat();
        return passes(suspects)
                && runner.run(mutant, suspects).ending() == attempted.ending()
                && (!isQuick || (runner.run(mutant, suspects).ending() == Ending.FAILED && passes(suspects)));
    }

    /** A failure there counts if the same tests pass with no mutant in another new JVM, which then serves the next mutants. */
    MutantOutcome inNewJvm(List<Integer> tests) throws IOException, InterruptedException {
        List<Integer> left = new ArrayList<>(tests);
        while (!left.isEmpty()) {
            Attempted attempted = runner.runInNewJvm(mutant, left);
            if (attempted.ending() == Ending.PASSED) {
                break;
            }
            List<Integer> same = new ArrayList<>(
                    attempted.test() == null ? left : left.subList(0, left.indexOf(attempted.test()) + 1));
            if (attempted.test() != null && order.get(attempted.test()).isQuickToRepeat()) {
                same.addAll(Collections.nCopies(3, attempted.test()));
            }
            Attempted unchanged = runner.run(NO_MUTANT, same);
            if (unchanged.ending() == Ending.PASSED) {
                return outcomeOf(attempted);
            }
            if (unchanged.test() == null) {
                throw new Inconclusive(
                        "the tests end their JVM even with no mutant",
                        "Look for a test that calls System.exit, or needs more memory.");
            }
            if (unchanged.ending() == Ending.BLOCKED
                    && !order.get(unchanged.test()).reached().isEmpty()) {
                throw ModuleTests.needsDisposable(
                        List.of(order.get(unchanged.test())), "the guard blocks it in a new JVM");
            }
            order.drop(unchanged.test());
            left.remove(unchanged.test());
        }
        return MutantOutcome.SURVIVED;
    }

    /** A test that failed halfway may need one run to clear up after itself. */
    private boolean passes(List<Integer> tests) throws IOException, InterruptedException {
        Ending first = runner.run(NO_MUTANT, tests).ending();
        return first == Ending.PASSED
                || (first == Ending.FAILED && runner.run(NO_MUTANT, tests).ending() == Ending.PASSED);
    }

    private MutantOutcome outcomeOf(Attempted attempted) {
        if (attempted.ending() == Ending.BLOCKED) {
            return MutantOutcome.BLOCKED;
        }
        if (attempted.test() != null) {
            onCatch.accept(attempted.test());
        }
        return MutantOutcome.CAUGHT;
    }
}
