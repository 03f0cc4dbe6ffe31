package dev.assay.internal.worker;

import dev.assay.internal.process.Launch;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * What kind of worker to start.
 *
 * @param label names its logs
 * @param classPath the subject's; Assay's own classes follow it
 * @param reenters whether the job goes back into the calling test, if there is one
 * @param launch changes how its process starts
 */
public record WorkerSpec(
        String label,
        Class<? extends Job> job,
        List<Path> classPath,
        List<String> jvmOptions,
        boolean reenters,
        boolean hasAgent,
        UnaryOperator<Launch> launch) {

    public static WorkerSpec of(String label, Class<? extends Job> job, List<Path> classPath) {
        return new WorkerSpec(label, job, classPath, List.of(), true, false, UnaryOperator.identity());
    }

    public WorkerSpec jvmOptions(List<String> more) {
        List<String> all = Stream.concat(jvmOptions.stream(), more.stream()).toList();
        return new WorkerSpec(label, job, classPath, all, reenters, hasAgent, launch);
    }

    /** For a subject that is a named class, which needs nothing from the test. */
    public WorkerSpec withoutReentry() {
        return new WorkerSpec(label, job, classPath, jvmOptions, false, hasAgent, launch);
    }

    /** Lets the job change classes that are already loaded. */
    public WorkerSpec instrumented() {
        return new WorkerSpec(label, job, classPath, jvmOptions, reenters, true, launch);
    }

    public WorkerSpec launching(UnaryOperator<Launch> change) {
        return new WorkerSpec(
                label, job, classPath, jvmOptions, reenters, hasAgent, usual -> change.apply(launch.apply(usual)));
    }
}
