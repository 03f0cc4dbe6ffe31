package dev.assay.mutation.internal.jvm.worker;

import dev.assay.internal.guard.SideEffectGuard;
import dev.assay.internal.mutation.Probes;
import dev.assay.internal.worker.WorkerJobContext;
import dev.assay.mutation.internal.jvm.worker.TestMessages.Attempted;
import dev.assay.mutation.internal.jvm.worker.TestMessages.Ending;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers the engine's messages inside a worker. */
final class TestServer {
    private static final Set<String> ORDERING =
            Set.of("org.junit.jupiter.api.TestMethodOrder", "org.junit.FixMethodOrder");
    private static final long WATCH_MILLIS = 100;
    /** More time for a JVM's first test, which loads JUnit, and for tests with no mutant, where a slow run must not pass for a hang. */
    private static final long PATIENCE_NANOS = Duration.ofSeconds(15).toNanos();

    private static final Duration GRACE = Duration.ofMillis(500);

    /** A test that is running, and when it counts as hung. */
    private record Running(int test, long deadline) {}

    private final boolean guarded;
    private final SideEffectGuard guard;
    private final WorkerJobContext job;
    private final long[] counts;
    private final StepCounter steps = new StepCounter();
    private final List<TestFramework> frameworks = new ArrayList<>();
    private final AtomicReference<@Nullable Running> running = new AtomicReference<>();
    private List<TestMessages.BoundedTest> tests = List.of();
    private boolean hasRun;
    /** It has had its time of grace, so the runs that confirm the catch can be short. */
    private List<Integer> lastEndless = List.of();

    TestServer(TestMessages.Start start, SideEffectGuard guard, WorkerJobContext job) throws IOException {
        this.guarded = start.guarded();
        this.guard = guard;
        this.job = job;
        this.counts = new long[2 * start.mutants()];
        Probes.choose(counts);
        Probes.listen(steps);
        if (start.frameworks().platform()) {
            frameworks.add(new PlatformTests(start.frameworks()));
        }
        if (start.frameworks().junit4()) {
            frameworks.add(new JUnit4Tests(start.frameworks()));
        }
    }

    void serve(Record message) throws IOException, ClassNotFoundException {
        if (message instanceof TestMessages.Attempt attempt) {
            answer(attempt(attempt));
        } else if (message instanceof TestMessages.Measure measure) {
            TraceRecorder recorder = new TraceRecorder(counts, steps, guard);
            run(measure.ids(), recorder);
            job.send(recorder.end());
        } else if (message instanceof TestMessages.FindTests find) {
            job.send(find(Class.forName(find.className(), false, ClassLoader.getSystemClassLoader())));
        } else if (message instanceof TestMessages.Prepare prepare) {
            prepare(prepare);
        } else {
            job.send(guard.watched());
        }
    }

    private TestMessages.FoundTests find(Class<?> type) {
        return new TestMessages.FoundTests(
                frameworks.stream()
                        .map(framework -> framework.find(type))
                        .filter(found -> !found.isEmpty())
                        .findFirst()
                        .orElse(List.of()),
                isOrdered(type));
    }

    private static boolean isOrdered(Class<?> type) {
        return Stream.of(type.getAnnotations())
                        .anyMatch(annotation ->
                                ORDERING.contains(annotation.annotationType().getName()))
                || Stream.of(type.getDeclaredClasses()).anyMatch(TestServer::isOrdered);
    }

    private void prepare(TestMessages.Prepare prepare) {
        tests = prepare.tests();
        if (guarded) {
            guard.enforce(prepare.allowed(), ClassLoader.getSystemClassLoader());
        }
        Thread watchdog = new Thread(this::watch, "assay-watchdog");
        watchdog.setDaemon(true);
        watchdog.start();
    }

    private Attempted attempt(TestMessages.Attempt attempt) {
        List<Integer> mutants = attempt.mutants();
        List<Integer> unreached = new ArrayList<>();
        Probes.choose(counts, mutants.stream().mapToInt(Integer::intValue).toArray());
        try {
            for (int test : attempt.tests()) {
                long before = timesReached(mutants);
                Ending ending = runBounded(test, mutants);
                if (ending != Ending.PASSED) {
                    return new Attempted(ending, test, List.of());
                }
                if (!mutants.isEmpty() && timesReached(mutants) == before) {
                    unreached.add(test);
                }
            }
            return new Attempted(Ending.PASSED, null, unreached);
        } finally {
            Probes.choose(counts);
            steps.restart();
        }
    }

    private Ending runBounded(int index, List<Integer> mutants) {
        long spareNanos = mutants.isEmpty() || !hasRun ? PATIENCE_NANOS : 0;
        TestMessages.BoundedTest test = tests.get(index);
        AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        steps.restart(test.maxSteps(), mutants.equals(lastEndless) ? Duration.ZERO : GRACE);
        running.set(new Running(index, System.nanoTime() + test.maxNanos() + spareNanos));
        run(test.ids(), failure::set);
        running.set(null);
        lastEndless = steps.isOverLimit() ? mutants : lastEndless;
        if (guard.hasBlocked()) {
            return Ending.BLOCKED;
        }
        if (failure.get() instanceof OutOfMemoryError) {
            return Ending.BROKE_JVM;
        }
        return failure.get() != null || steps.isOverLimit() ? Ending.FAILED : Ending.PASSED;
    }

    private void run(List<String> ids, TestFramework.Listener listener) {
        hasRun = true;
        try {
            frameworks.stream()
                    .filter(framework -> framework.owns(ids.get(0)))
                    .findFirst()
                    .orElseThrow()
                    .run(ids, listener);
        } catch (ClassNotFoundException | RuntimeException | Error thrown) {
            listener.failed(thrown);
        } finally {
            // A test may have left the flag set, which would end the wait for the next message.
            boolean unused = Thread.interrupted();
        }
    }

    /** The backstop, for a test that waits or spins where no step is counted. The engine then ends this JVM. */
    private void watch() {
        try {
            Running now = null;
            while (now == null || System.nanoTime() - now.deadline() < 0) {
                Thread.sleep(WATCH_MILLIS);
                now = running.get();
            }
            answer(new Attempted(guard.hasBlocked() ? Ending.BLOCKED : Ending.BROKE_JVM, now.test(), List.of()));
        } catch (IOException | InterruptedException | OutOfMemoryError e) {
            Runtime.getRuntime().halt(1);
        }
    }

    private void answer(Attempted attempted) throws IOException {
        guard.deleteSharedFiles();
        job.send(attempted);
    }

    private long timesReached(List<Integer> mutants) {
        return mutants.stream()
                .mapToLong(mutant -> counts[2 * mutant] + counts[2 * mutant + 1])
                .sum();
    }
}
