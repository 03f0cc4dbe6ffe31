package dev.assay.internal.fuzzing;

import dev.assay.experiment.Doubt;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a campaign saw.
 *
 * @param replayed how many saved inputs were executed
 * @param repeated executions by the depth phase
 * @param stages how many inputs reached each stage
 * @param reach what the inputs ran of the subject, if that was measured
 * @param doubts why the lack of a crash would prove nothing
 */
public record FuzzObservation(
        List<ReportedCrash> defects,
        int replayed,
        Mutations mutations,
        long repeated,
        Duration slowestReduction,
        Map<String, Long> stages,
        Optional<FuzzReach> reach,
        List<Doubt> doubts) {

    /** The fuzzer's work. */
    public record Mutations(long executions, double seconds, int edges) {
        public static final Mutations NONE = new Mutations(0, 0, 0);
    }

    /** What a control saw. */
    public static FuzzObservation of(@Nullable Crash seen) {
        List<ReportedCrash> found = seen == null ? List.of() : List.of(ReportedCrash.of(seen, ""));
        return new FuzzObservation(found, 1, Mutations.NONE, 0, Duration.ZERO, Map.of(), Optional.empty(), List.of());
    }

    public FuzzObservation with(Optional<FuzzReach> measured) {
        return new FuzzObservation(defects, replayed, mutations, repeated, slowestReduction, stages, measured, doubts);
    }

    /** The share of all inputs, each of which enters the first stage. */
    public double share(long reached) {
        return (double) reached / Math.max(1, stages.values().iterator().next());
    }

    public long executions() {
        return replayed + mutations.executions() + repeated;
    }
}
