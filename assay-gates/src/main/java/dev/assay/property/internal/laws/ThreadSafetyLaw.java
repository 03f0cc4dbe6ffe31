package dev.assay.property.internal.laws;

import dev.assay.gen.Gen;
import dev.assay.property.internal.PropertyDefinition;
import dev.assay.property.internal.ThrowingFunctions;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The law that threads which share an object get the results that one thread gets. */
public final class ThreadSafetyLaw {
    public static final int CASES = 128;

    private static final int THREADS = 16;
    private static final int MAX_INPUTS = 16;
    private static final int CALLS_PER_THREAD = 256;

    private ThreadSafetyLaw() {}

    public static <S, T> PropertyDefinition claim(
            Callable<S> create, Gen<T> gen, ThrowingFunctions.Call2<? super S, ? super T, ?> call) {
        return PropertyDefinition.of(Gen.lists(gen, 1, MAX_INPUTS), inputs -> {
                    S alone = create.call();
                    List<@Nullable Object> expected = new ArrayList<>();
                    for (T input : inputs) {
                        expected.add(call.apply(alone, input));
                    }
                    S shared = create.call();
                    race(turn -> {
                        int index = turn % inputs.size();
                        FirstDifference.requireNone(
                                "a result differs among " + THREADS + " threads",
                                expected.get(index),
                                call.apply(shared, inputs.get(index)));
                    });
                })
                .as(PropertyDefinition.Kind.CONCURRENT);
    }

    /** Each thread starts at another input, so that different calls overlap. */
    private static void race(ThrowingFunctions.Body<Integer> turn) throws Throwable {
        AtomicReference<Throwable> failure = new AtomicReference<>();
        CountDownLatch ready = new CountDownLatch(THREADS);
        List<Thread> threads = IntStream.range(0, THREADS)
                .mapToObj(first -> new Thread(() -> takeTurns(first, turn, ready, failure), "assay-sharing-" + first))
                .toList();
        for (Thread thread : threads) {
            thread.setDaemon(true);
            thread.start();
        }
        try {
            for (Thread thread : threads) {
                thread.join();
            }
        } finally {
            threads.forEach(Thread::interrupt);
        }
        Throwable first = failure.get();
        if (first != null) {
            throw first;
        }
    }

    private static void takeTurns(
            int first, ThrowingFunctions.Body<Integer> turn, CountDownLatch ready, AtomicReference<Throwable> failure) {
        try {
            ready.countDown();
            ready.await();
            for (int count = 0; count < CALLS_PER_THREAD && failure.get() == null; count++) {
                turn.test(first + count);
            }
        } catch (Throwable thrown) {
            failure.compareAndSet(null, thrown);
        }
    }
}
