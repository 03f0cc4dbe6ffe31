package dev.assay.internal.fuzzing.jvm;

import dev.assay.internal.fuzzing.Crash;
import dev.assay.internal.fuzzing.FuzzerProcess;
import dev.assay.internal.fuzzing.search.InputSearch;
import dev.assay.internal.worker.WorkerJobContext;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Runs the inputs of a search. It reports crashes and lets none through, so the search goes on past them. */
final class FuzzLoop implements InputSearch.Target {
    /** An input that is still running this long after the end is handed over as a suspected hang. */
    private static final Duration LAST_INPUT = Duration.ofMillis(200);

    /** The engine waits out the whole limit for such an input, so the search need not. Its patience doubles each time. */
    private static final int REPEATED_HANG_DIVISOR = 20;

    private final WorkerJobContext job;
    private final FuzzerProcess.Plan plan;
    private final TargetRunner runner;
    private final Map<String, Integer> shortestByCause = new HashMap<>();
    /** Room in which to say that the heap is full. */
    @SuppressWarnings("UnusedVariable")
    private byte @Nullable [] spareMemory = new byte[4 << 20];

    private boolean awaitsThreads;
    private volatile boolean stopping;

    FuzzLoop(WorkerJobContext job, FuzzerProcess.Plan plan, TargetRunner runner) {
        this.job = job;
        this.plan = plan;
        this.runner = runner;
        runner.hangs().prepare(plan.hangLimit());
    }

    /** Follows the plan, and then ends the worker. */
    void search() throws IOException {
        InputSearch search = new InputSearch(plan, this);
        new Thread(this::awaitStop, "assay-stop").start();
        try {
            search.run();
        } catch (OutOfMemoryError full) {
            spareMemory = null;
            String trace = "The target has filled the heap with objects that it keeps from one input to the next.";
            FuzzJob.leave(
                    job,
                    new FuzzMessages.Stuck(
                            Crash.of(Crash.Kind.OUT_OF_MEMORY, "the heap", "the heap is full", trace, new byte[0])));
        }
        FuzzJob.leave(job, new FuzzMessages.Done(runner.finish(true)));
    }

    @Override
    public boolean hasTimeLeft() {
        return !stopping && runner.progress().executions() < plan.runs();
    }

    @Override
    public void reached(int edges) {
        runner.progress().covering(edges);
    }

    @Override
    public boolean run(byte[] mutated) throws IOException {
        boolean repaired = runner.repairs(mutated);
        Throwable thrown = runner.run(runner.target().code(), repaired ? runner.repaired(mutated) : mutated.clone());
        if (awaitsThreads) {
            thrown = runner.awaitThreads(thrown);
        }
        if (thrown != null && isNews(thrown)) {
            Crash crash = runner.classifier().of(thrown, runner.progress().input());
            job.send(repaired && crash.kind() != Crash.Kind.HANG ? crash.from(Crash.Origin.REPAIRED_INPUT) : crash);
        }
        return !(thrown instanceof InputHangWatchdog.Hung || thrown instanceof VirtualMachineError);
    }

    private boolean isNews(Throwable thrown) {
        String cause = runner.classifier().identity(thrown);
        if (thrown instanceof InputHangWatchdog.Hung) {
            // Any number may prove to be merely slow, so each is handed over until one is a finding.
            return !runner.hangs()
                    .patienceIn
                    .merge(
                            cause,
                            plan.hangLimit().dividedBy(REPEATED_HANG_DIVISOR),
                            (last, first) -> Collections.min(List.of(last.multipliedBy(2), plan.hangLimit())))
                    .isZero();
        }
        if (thrown instanceof TargetRunner.ThreadEnded && !awaitsThreads) {
            // An earlier input may have been the cause. Waiting is slow, but from now on it shows which.
            awaitsThreads = true;
            runner.awaitThreads(thrown);
            return true;
        }
        int length = runner.progress().input().length;
        boolean shortest = length < shortestByCause.getOrDefault(cause, Integer.MAX_VALUE);
        shortestByCause.merge(cause, length, Math::min);
        return shortest;
    }

    /** The engine may be busy reducing a crash when the time is up, so the worker keeps the time too. */
    private void awaitStop() {
        long end = System.nanoTime() + plan.time().toNanos();
        try {
            while (next(end) instanceof FuzzMessages.SkipHangs skip) {
                runner.hangs().patienceIn.put(skip.method(), Duration.ZERO);
            }
        } catch (IOException | InterruptedException e) {
            System.err.println(e);
        } catch (OutOfMemoryError full) {
            // The target has filled the heap for a moment, and the time must still be kept.
            while (System.nanoTime() - end < 0) {
                LockSupport.parkNanos(end - System.nanoTime());
            }
        }
        stopping = true;
        runner.hangs().tighten(LAST_INPUT);
    }

    private Record next(long end) throws IOException, InterruptedException {
        return job.poll(Record.class, Duration.ofNanos(end - System.nanoTime())).orElse(new FuzzMessages.Stop());
    }
}
