package dev.assay.bench.internal.fork;

import dev.assay.bench.internal.keys.BenchKeys;
import dev.assay.bench.internal.subject.BenchSubject;
import dev.assay.bench.internal.timing.CallLoop;
import dev.assay.bench.internal.timing.TimedTurn;
import dev.assay.bench.internal.timing.TrialPlan;
import dev.assay.experiment.Finding;
import dev.assay.experiment.Inconclusive;
import dev.assay.internal.classpath.JavaKeys;
import dev.assay.internal.figures.SubjectFailed;
import dev.assay.internal.figures.ThrownMessage;
import dev.assay.internal.gate.CheckContext;
import dev.assay.internal.settings.Settings;
import dev.assay.internal.worker.Worker;
import dev.assay.internal.worker.WorkerLost;
import dev.assay.internal.worker.WorkerSpec;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** A fork: one fresh JVM that holds one side. */
public final class BenchWorker {
    private static final Duration TURN = Duration.ofMillis(10);
    private static final Duration TIME_TO_EXIT = Duration.ofSeconds(5);

    /** No empty call takes this long, even if the clock is read around each one. */
    private static final double SURELY_WORK_NANOS = 200;

    private final BenchSubject.Code subject;
    private final Worker worker;
    private BenchMessages.Warm warm = new BenchMessages.Warm(List.of(), false);

    /** Starts a fork, which goes on to warm up by itself. */
    public BenchWorker(CheckContext context, BenchSubject.Code subject) throws IOException, InterruptedException {
        Settings settings = context.settings();
        WorkerSpec spec = WorkerSpec.of(subject.role(), BenchJob.class, subject.classPath())
                .jvmOptions(CallLoop.JVM_OPTIONS)
                .jvmOptions(EmptyCallProbe.JVM_OPTIONS)
                .jvmOptions(settings.list(JavaKeys.JVM_OPTIONS));
        // The agent shows where classes came from. Both sides get it, so that they start alike.
        if (settings.has(BenchKeys.BASELINE_REF) || settings.has(BenchKeys.BASELINE_RELEASE)) {
            spec = spec.instrumented();
        }
        this.subject = subject;
        this.worker = Worker.start(context, subject.entry().method() == null ? spec : spec.withoutReentry());
        worker.offer(new BenchMessages.Load(
                subject.entry(), settings.map(BenchKeys.PARAMS), subject.earlier(), settings.get(BenchKeys.WARM_UP)));
    }

    /** Waits for the end of the warm-up, and gives what the user should know of the subject. */
    public List<String> awaitWarm() throws SubjectFailed, IOException, InterruptedException {
        try {
            worker.receive(BenchMessages.Entered.class, subject.timeout().limit());
        } catch (WorkerLost e) {
            throw e.inconclusive();
        }
        // The fork looks at the clock only now and then.
        warm = reply(BenchMessages.Warm.class, BenchJob.MAX_EXTRA_WARM_UP.plusSeconds(1));
        return warm.notes();
    }

    public TimedTurn turn(double spinNanos) throws SubjectFailed, IOException, InterruptedException {
        worker.offer(new BenchMessages.TakeTurn(TURN.toNanos(), spinNanos));
        return reply(TimedTurn.class);
    }

    public Map<String, Double> trial(TrialPlan plan) throws SubjectFailed, IOException, InterruptedException {
        worker.offer(plan);
        return reply(BenchMessages.TrialFigures.class).figures();
    }

    /**
     * Has the fork look closer at a call that it measured as this quick.
     *
     * @throws Inconclusive if the call costs what an empty one does
     */
    public void requireWork(double nanosPerCall) throws SubjectFailed, IOException, InterruptedException {
        if (nanosPerCall < SURELY_WORK_NANOS) {
            worker.offer(new BenchMessages.RequireWork());
            reply(BenchMessages.RequireWork.class);
        }
    }

    /** A tear-down may check the benchmark's results, so such a fork must be finished before the verdict. */
    public boolean hasTearDown() {
        return warm.hasTearDown();
    }

    /** Runs the tear-down, which may fail like any call, and ends the fork. */
    public void finish() throws SubjectFailed, IOException, InterruptedException {
        worker.offer(new BenchMessages.Finish());
        reply(BenchMessages.Finish.class);
        closeAll(List.of(this));
    }

    /** Lets the forks clean up, all at once, and then ends them. */
    public static void closeAll(List<BenchWorker> forks) throws IOException, InterruptedException {
        forks.forEach(fork -> fork.worker.offer(new BenchMessages.Finish()));
        long end = System.nanoTime() + TIME_TO_EXIT.toNanos();
        for (BenchWorker fork : forks) {
            try (Worker worker = fork.worker) {
                while (worker.poll(Record.class, Duration.ofNanos(end - System.nanoTime()))
                        .isPresent()) {}
            } catch (WorkerLost | Inconclusive gone) {
                // This is how a fork says that it is done.
            }
        }
    }

    private <T> T reply(Class<T> type) throws SubjectFailed, IOException, InterruptedException {
        return reply(type, Duration.ZERO);
    }

    private <T> T reply(Class<T> type, Duration extraWarmUp) throws SubjectFailed, IOException, InterruptedException {
        Record reply = subject.timeout().watch(this::receive, extraWarmUp);
        if (reply instanceof ThrownMessage thrown) {
            throw thrown.failure("the " + subject.role(), subject.role());
        }
        return type.cast(reply);
    }

    private Record receive(Duration limit) throws SubjectFailed, IOException, InterruptedException {
        String role = subject.role();
        try {
            return worker.receive(Record.class, limit);
        } catch (WorkerLost lost) {
            SubjectFailed.requireNotKilled(lost.exit());
            throw lost.timedOut()
                    ? new SubjectFailed(
                            Finding.of("timeout", role, "the " + role + " was still running at the check's timeout")
                                    .detail("output", lost.exit().lastWords()))
                    : SubjectFailed.of(role, lost.exit());
        } catch (InterruptedException e) {
            // It is in the middle of a call, so it would not hear an order to clean up.
            worker.close();
            throw e;
        }
    }
}
