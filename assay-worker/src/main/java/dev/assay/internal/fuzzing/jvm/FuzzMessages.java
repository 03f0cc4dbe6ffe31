package dev.assay.internal.fuzzing.jvm;

import dev.assay.internal.classpath.SubjectClasses;
import dev.assay.internal.fuzzing.Crash;
import dev.assay.internal.fuzzing.FuzzerProcess;
import dev.assay.internal.fuzzing.TargetSamples;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the engine and its workers say to each other, besides single runs, their answers and crashes. */
final class FuzzMessages {
    private FuzzMessages() {}

    enum Task {
        /** Mutates, as its plan says. */
        SEARCH,
        /** Does single runs on request, with no branch probes in the way. */
        REPLAY,
        /** Answers one {@link Measure}. */
        COVERAGE
    }

    record Setup(
            Task task,
            String source,
            Map<String, String> parameters,
            SubjectClasses subject,
            boolean detectors,
            boolean guarded,
            Path progressFile,
            FuzzerProcess.@Nullable Plan plan) {}

    record Ready(List<String> stages, boolean hasTearDown, TargetSamples samples) {}

    /** There are no more inputs for now. */
    record Finish(boolean tearDown) {}

    record SkipHangs(String method) {}

    record Stop() {}

    /** The plan is done. */
    record Done(@Nullable Crash atTheEnd) {}

    /** A hang that could not be ended, or a full heap, without its input. The worker exits after this. */
    record Stuck(Crash crash) {}

    /** Asks what these inputs reach. */
    record Measure(List<byte[]> inputs, Duration limit) {}

    /** Asks for a throw to be planted where these inputs enter the subject. */
    record Plant(List<byte[]> inputs, Duration limit) {}

    /**
     * How the throw went.
     *
     * @param crash absent if the throw was swallowed
     * @param obstacle why it was not safe to plant it in the subject, if so
     */
    record Planted(
            String description,
            @Nullable Crash crash,
            @Nullable String obstacle) {}
}
