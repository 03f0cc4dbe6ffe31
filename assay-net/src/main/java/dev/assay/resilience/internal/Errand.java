package dev.assay.resilience.internal;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Work on a thread of its own, which is interrupted if it is still running when it is closed. */
final class Errand<T> implements AutoCloseable {
    private final FutureTask<T> task;

    private Errand(FutureTask<T> task) {
        this.task = task;
    }

    static <T> Errand<T> start(String name, Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        Thread thread = new Thread(task, "assay-" + name);
        thread.setDaemon(true);
        thread.start();
        return new Errand<>(task);
    }

    /** Its result, if it ends in time. */
    Optional<T> await(Duration limit) throws InterruptedException {
        try {
            return Optional.of(task.get(limit.toNanos(), TimeUnit.NANOSECONDS));
        } catch (TimeoutException e) {
            return Optional.empty();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException unchecked
                    ? unchecked
                    : new IllegalStateException(e.getCause());
        }
    }

    @Override
    public void close() {
        task.cancel(true);
    }
}
