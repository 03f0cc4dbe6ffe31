package dev.assay.mutation.internal.jvm;

import dev.assay.internal.worker.WorkerLost;
import dev.assay.mutation.internal.jvm.worker.TestMessages;
import dev.assay.mutation.internal.jvm.worker.TestMessages.Attempted;
import dev.assay.mutation.internal.jvm.worker.TestMessages.Ending;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.function.IntPredicate;
import java.util.function.Supplier;

/** Runs tests against mutants in one JVM after another. Tests that change the same files wait for each other. */
final class GuardedRunner implements MutantTrial.Runner {
    /** The time is up in the middle of a mutant, which therefore has no outcome. */
    static final class OutOfTime extends RuntimeException {}

    private final TestJvm jvm;
    private final TestMessages.Prepare prepare;
    private final IntPredicate changesFiles;
    private final Lock files;
    private final Supplier<Duration> timeLeft;
    private boolean prepared;

    GuardedRunner(
            TestJvm jvm,
            TestMessages.Prepare prepare,
            IntPredicate changesFiles,
            Lock files,
            Supplier<Duration> timeLeft) {
        this.jvm = jvm;
        this.prepare = prepare;
        this.changesFiles = changesFiles;
        this.files = files;
        this.timeLeft = timeLeft;
    }

    @Override
    public Attempted run(List<Integer> mutants, List<Integer> tests) throws IOException, InterruptedException {
        List<Integer> unreached = new ArrayList<>();
        for (int from = 0, to = 0; from < tests.size(); from = to) {
            boolean locks = changesFiles.test(tests.get(from));
            while (to < tests.size() && changesFiles.test(tests.get(to)) == locks) {
                to++;
            }
            if (locks) {
                files.lockInterruptibly();
            }
            try {
                Attempted attempted = attempt(new TestMessages.Attempt(
                        mutants,
                        tests.subList(from, to).stream()
                                .mapToInt(Integer::intValue)
                                .toArray()));
                // The guard may have broken the initialiser of a class.
                if (attempted.ending() == Ending.BROKE_JVM || attempted.ending() == Ending.BLOCKED) {
                    discard();
                }
                if (attempted.ending() != Ending.PASSED) {
                    return attempted;
                }
                unreached.addAll(attempted.unreached());
            } finally {
                if (locks) {
                    files.unlock();
                }
            }
        }
        return new Attempted(Ending.PASSED, null, unreached);
    }

    @Override
    public void discard() throws IOException {
        prepared = false;
        jvm.close();
    }

    private Attempted attempt(TestMessages.Attempt attempt) throws IOException, InterruptedException {
        try {
            if (!prepared) {
                jvm.send(prepare);
                prepared = true;
            }
            return jvm.ask(attempt, Attempted.class, timeLeft.get());
        } catch (WorkerLost lost) {
            discard();
            if (lost.timedOut()) {
                throw new OutOfTime();
            }
            if (lost.isKilledFromOutside()) {
                throw lost.inconclusive();
            }
            return new Attempted(Ending.BROKE_JVM, attempt.tests().length == 1 ? attempt.tests()[0] : null, List.of());
        }
    }
}
