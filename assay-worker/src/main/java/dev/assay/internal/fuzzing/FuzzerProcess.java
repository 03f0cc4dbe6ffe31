package dev.assay.internal.fuzzing;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** One process that mutates inputs, until its plan is done or the target ends it. */
public interface FuzzerProcess extends Closeable {
    /**
     * What to do.
     *
     * @param corpus where new inputs go
     * @param isShared whether other processes add to the corpus too
     * @param seeds inputs to start from, which are only read
     * @param runs how many executions, counting those of the seeds
     * @param time how long to go on, once it has started
     */
    record Plan(
            Path corpus,
            boolean isShared,
            Path seeds,
            Path dictionary,
            int maxLength,
            long seed,
            long runs,
            Duration time,
            Duration hangLimit) {
        /** Whether the time ends it, and not the count of runs. */
        public boolean isTimed() {
            return runs > Integer.MAX_VALUE;
        }
    }

    enum State {
        RUNNING,
        DONE,
        /** The target took the process down before the plan was done. */
        DIED
    }

    /** The crashes are those since the last poll, and the counts are those since the start. */
    record Progress(State state, List<Crash> crashes, long executions, int edges) {}

    Progress poll(Duration patience) throws IOException, InterruptedException;

    /** A hang in this method has been reported, so a process that can need not wait for more of them. */
    default void skipHangsIn(String method) {}

    /** Brings the end forward, to now. */
    void stop() throws IOException, InterruptedException;
}
