package dev.assay.internal.fuzzing;

import dev.assay.experiment.Control;
import dev.assay.experiment.Doubt;
import dev.assay.experiment.Inconclusive;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What runs a target: worker JVMs, or a libFuzzer binary. */
public interface FuzzEngine extends AutoCloseable {
    /** Runs one input to its end. It throws {@link Inconclusive} if there is no proof that the input was executed. */
    SingleInputRun.Answer run(SingleInputRun single) throws IOException, InterruptedException;

    FuzzerProcess mutate(FuzzerProcess.Plan plan) throws IOException, InterruptedException;

    /** Deletes the inputs in a corpus that add nothing to the others, unless its fuzzers have done so. */
    default void minimise(Path corpus) throws IOException, InterruptedException {}

    /** A control that makes the target fail on one of these inputs, all of which passed. */
    Control<FuzzObservation> control(List<byte[]> inputs) throws IOException, InterruptedException;

    /** If so, {@link SingleInputRun.Stack} has no effect, and a single run is instrumented just as the fuzzer's are. */
    default boolean isNative() {
        return false;
    }

    /** Waits for what the inputs so far have left running, and gives a failure that belongs to none of them. */
    default Optional<Crash> finishRuns(boolean tearDown) throws IOException, InterruptedException {
        return Optional.empty();
    }

    /** What the target brings along. */
    default TargetSamples samples() throws IOException, InterruptedException {
        return TargetSamples.NONE;
    }

    /** What these inputs run of the subject, if the engine can tell. */
    default Optional<FuzzReach> reach(List<byte[]> inputs) throws IOException, InterruptedException {
        return Optional.empty();
    }

    /** How many of the inputs so far reached each of the target's stages, in order. */
    default Map<String, Long> stages() throws IOException {
        return Map.of();
    }

    /** Why the inputs in these folders prove nothing, for an engine whose control would not show it. */
    default Optional<Doubt> doubt(List<Path> corpus) throws IOException, InterruptedException {
        return Optional.empty();
    }

    /** Makes the next single run happen in a process that no earlier one has touched. */
    default void reset() throws IOException {}

    @Override
    default void close() throws IOException {
        reset();
    }
}
