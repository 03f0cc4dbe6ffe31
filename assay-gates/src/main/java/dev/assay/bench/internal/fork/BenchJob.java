package dev.assay.bench.internal.fork;

import dev.assay.bench.internal.keys.BenchKeys;
import dev.assay.bench.internal.timing.CallLoop;
import dev.assay.bench.internal.timing.CallPerThread;
import dev.assay.bench.internal.timing.TimedTurn;
import dev.assay.bench.internal.timing.TrialPlan;
import dev.assay.experiment.Inconclusive;
import dev.assay.internal.classpath.ClassPath;
import dev.assay.internal.figures.ThrownMessage;
import dev.assay.internal.platform.RunQueue;
import dev.assay.internal.threads.UncaughtExceptions;
import dev.assay.internal.worker.Job;
import dev.assay.internal.worker.WorkerJobContext;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;

/** What runs inside a fork. */
public final class BenchJob implements Job {
    static final Duration MAX_EXTRA_WARM_UP = Duration.ofSeconds(3);

    private static final long WARM_UP_TURN = 5_000_000;
    private static final long QUIET_SPELL = 125_000_000;

    @Override
    public void run(WorkerJobContext job) throws Exception {
        BenchMessages.Load load = job.receive(BenchMessages.Load.class);
        job.atCheck(settings -> {
            job.send(new BenchMessages.Entered());
            try (UncaughtExceptions uncaught = UncaughtExceptions.inWorker()) {
                String method = load.entry().method();
                if (method == null) {
                    Callable<?> lambda = settings.get(
                            load.entry().baselineLambda() ? BenchKeys.BASELINE_CODE : BenchKeys.CANDIDATE_CODE);
                    serve(job, load, caller -> lambda, new BenchMessages.Warm(List.of(), false), uncaught);
                } else {
                    try (BenchmarkMethod named = new BenchmarkMethod(method, load.params())) {
                        serve(job, load, named, named.describe(), uncaught);
                    }
                }
                job.send(ThrownMessage.orAnswer(uncaught, new BenchMessages.Finish()));
            } catch (Inconclusive e) {
                throw e;
            } catch (Throwable thrown) {
                job.send(describe(thrown, load));
            }
        });
    }

    private static void serve(
            WorkerJobContext job,
            BenchMessages.Load load,
            CallPerThread subject,
            BenchMessages.Warm warm,
            UncaughtExceptions uncaught)
            throws Exception {
        try (RunQueue queue = RunQueue.ofThisThread()) {
            Callable<?> call = subject.forCaller(0);
            CallLoop loop = new CallLoop(call);
            warmUp(loop, queue, load.warmUp().toNanos());
            if (!load.earlier().isEmpty()) {
                requireEarlierClasses(job.instrumentation(), load.earlier());
            }
            Record answer = warm;
            while (true) {
                job.send(ThrownMessage.orAnswer(uncaught, answer));
                Record order = job.receive(Record.class);
                if (order instanceof BenchMessages.TakeTurn turn) {
                    answer = TimedTurn.take(loop, queue, turn.nanos(), turn.spinNanos());
                } else if (order instanceof TrialPlan plan) {
                    answer = new BenchMessages.TrialFigures(plan.measure(subject));
                } else if (order instanceof BenchMessages.RequireWork) {
                    requireWork(call, load);
                    answer = order;
                } else {
                    return;
                }
            }
        }
    }

    /** Runs for the least time, and then for as long as the JVM is still compiling or taking up new memory. */
    private static void warmUp(CallLoop loop, RunQueue queue, long least) throws Exception {
        JvmActivity latest = JvmActivity.now();
        long started = latest.nanoTime();
        long wanted;
        do {
            JvmActivity earlier = latest;
            do {
                TimedTurn.take(loop, queue, WARM_UP_TURN, 0);
            } while (System.nanoTime() - earlier.nanoTime() < QUIET_SPELL);
            latest = JvmActivity.now();
            wanted = latest.isQuietSince(earlier) ? least : least + MAX_EXTRA_WARM_UP.toNanos();
        } while (latest.nanoTime() - started < wanted);
    }

    private static void requireWork(Callable<?> call, BenchMessages.Load load) throws Exception {
        if (EmptyCallProbe.isEmpty(call, load.entry().method() != null)) {
            throw new Inconclusive(
                    "the candidate costs what an empty call does: it has no work, or the JIT compiler removed it",
                    "Return what the call computes, and take its inputs from fields that are not final."
                            + " If the work really takes only a nanosecond, give each call another input.");
        }
    }

    /** Otherwise the check would compare the current version with itself. */
    private static void requireEarlierClasses(Instrumentation jvm, List<Path> earlier) throws IOException {
        Set<Path> sources = Arrays.<Class<?>>stream(jvm.getAllLoadedClasses())
                .map(Class::getProtectionDomain)
                .distinct()
                .flatMap(domain -> ClassPath.sourceOf(domain).stream())
                .collect(Collectors.toSet());
        for (Path entry : earlier) {
            if (sources.contains(entry.toRealPath())) {
                return;
            }
        }
        throw new Inconclusive(
                "the baseline ran no class of the earlier version",
                "Measure code that the earlier version has. Its classes are in " + earlier.get(0));
    }

    private static ThrownMessage describe(Throwable thrown, BenchMessages.Load load) {
        Throwable cause = thrown;
        while (cause.getCause() != null
                && (cause instanceof ExecutionException
                        || cause instanceof InvocationTargetException
                        || cause instanceof ExceptionInInitializerError
                        || cause instanceof TrialPlan.CallerFailed)) {
            cause = cause.getCause();
        }
        if (cause instanceof LinkageError && !load.earlier().isEmpty()) {
            throw new Inconclusive(
                    "the earlier version cannot run this benchmark: " + cause, "Call only what both versions have.");
        }
        String note = thrown instanceof TrialPlan.CallerFailed ? String.valueOf(thrown.getMessage()) : "";
        return ThrownMessage.ofCall(cause, "dev.assay.bench.", note);
    }
}
