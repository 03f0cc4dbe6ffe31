package dev.assay.internal.fuzzing.jvm;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.internal.fuzzing.Crash;
import dev.assay.internal.fuzzing.SingleInputRun;
import dev.assay.internal.threads.UncaughtExceptions;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs inputs, and notices each way in which one can fail, whether or not the target swallows it. */
record TargetRunner(
        FuzzTarget target,
        ProgressFile progress,
        CrashClassifier classifier,
        InputHangWatchdog hangs,
        UncaughtExceptions uncaught,
        SubjectThreads threads) {
    private static final Duration LAST_THREADS = Duration.ofMillis(250);
    private static final int MOST_VALUES = 30;
    private static final long SMALL_STACK = 200 << 10;
    private static final long LARGE_STACK = 8 << 20;

    /** The outcome of an input during which an exception ended another thread. */
    static final class ThreadEnded extends Error {
        ThreadEnded(Throwable cause) {
            super("an exception ended another thread", cause, false, false);
        }
    }

    SingleInputRun.Answer answer(SingleInputRun single) throws InterruptedException, ExecutionException {
        byte[] input = single.repair()
                ? repaired(single.input().bytes())
                : single.input().bytes();
        if (single.stack() == SingleInputRun.Stack.USUAL) {
            return answerWithValues(input, single.limit());
        }
        FutureTask<SingleInputRun.Answer> task = new FutureTask<>(() -> answerWithValues(input, single.limit()));
        long stack = single.stack() == SingleInputRun.Stack.SMALL ? SMALL_STACK : LARGE_STACK;
        new Thread(null, task, "assay-replay", stack).start();
        return task.get();
    }

    private SingleInputRun.Answer answerWithValues(byte[] input, Duration limit) {
        List<String> values = new CopyOnWriteArrayList<>();
        Consumer<String> firstValues = value -> {
            if (values.size() <= MOST_VALUES) {
                values.add(values.size() == MOST_VALUES ? "..." : value);
            }
        };
        SingleInputRun.Answer answer = answer(target.code().showing(firstValues), input, limit);
        return new SingleInputRun.Answer(
                answer.failure().map(crash -> crash.withValues(values)).orElse(null), answer.nanos());
    }

    /** Runs the target's code, or other code in its place, and waits for the threads that it sets to work. */
    SingleInputRun.Answer answer(FuzzTarget.Code code, byte[] input, Duration limit) {
        hangs.prepare(limit);
        long started = System.nanoTime();
        Throwable own = run(code, input.clone());
        long nanos = System.nanoTime() - started;
        Throwable thrown = awaitThreads(own);
        return new SingleInputRun.Answer(thrown == null ? null : classifier.of(thrown, input), nanos);
    }

    /** What went wrong, or null. */
    @Nullable
    Throwable run(FuzzTarget.Code code, byte[] input) {
        Throwable thrown = null;
        progress.starting(input);
        hangs.inputStarts();
        try {
            code.run(input, target.allowed(), progress::entering);
        } catch (Throwable e) {
            thrown = e;
        }
        Throwable hung = hangs.inputEnded();
        return outcome(hung != null ? hung : thrown, uncaught.take());
    }

    /** The outcome of an input, once the threads that it set to work are done. */
    @Nullable
    Throwable awaitThreads(@Nullable Throwable soFar) {
        threads.awaitIdle();
        Throwable late = outcome(null, uncaught.take());
        return soFar != null ? soFar : late;
    }

    /** What goes wrong after the last input, or null. A thread that the tear-down itself ends is no failure. */
    @Nullable
    Crash finish(boolean tearDown) {
        Throwable late = outcome(null, uncaught.await(threads.anyAlive() ? LAST_THREADS : Duration.ZERO));
        if (late == null && tearDown && target.tearDown().isPresent()) {
            try {
                target.tearDown().get().run();
                late = outcome(null, null);
            } catch (Throwable e) {
                late = requireNonNullElse(outcome(null, null), e);
            }
        }
        return late == null ? null : classifier.of(late, new byte[0]).from(Crash.Origin.NO_INPUT);
    }

    /** Chosen by the input, so that one from the corpus is treated the same way every time. One in four stays broken. */
    boolean repairs(byte[] mutated) {
        return target.repair().isPresent() && (Arrays.hashCode(mutated) * 0x9E3779B1) >>> 30 != 0;
    }

    /** The input after the target's repair hook. One that the hook cannot mend is used as it is. */
    byte[] repaired(byte[] input) {
        try {
            return requireNonNull(target.repair().orElse(same -> same).apply(input.clone()));
        } catch (Throwable beyondRepair) {
            return input;
        }
    }

    private @Nullable Throwable outcome(@Nullable Throwable thrown, @Nullable Throwable elsewhere) {
        Throwable exit = ExitInterceptor.takeExit();
        Throwable reported = JazzerRuntime.takeFinding();
        if (exit != null || reported != null) {
            return exit != null ? exit : reported;
        }
        if (thrown != null
                && (thrown instanceof InputHangWatchdog.Hung
                        || !target.allowed().test(thrown))) {
            return thrown;
        }
        // Ending a hang throws into every thread that runs the subject.
        return elsewhere == null
                        || elsewhere instanceof InputHangWatchdog.Hung
                        || target.allowed().test(elsewhere)
                ? null
                : new ThreadEnded(elsewhere);
    }
}
