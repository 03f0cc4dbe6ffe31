package dev.assay.internal.fuzzing;

import dev.assay.internal.gate.Deadline;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * How much a campaign may do. With both runs and a duration, the first to be reached ends it.
 *
 * @param needsAllRuns false for the default count, which a slow target need not reach
 * @param longestSeed how much of a saved input the search may start from
 * @param hangLimit how long one input may take
 * @param depthLimit how large the depth phase may make an input, or zero to leave that phase out
 */
public record FuzzBudget(
        OptionalLong runs,
        boolean needsAllRuns,
        Optional<Duration> duration,
        int maxLength,
        int longestSeed,
        Duration hangLimit,
        int depthLimit,
        int workers) {
    private static final Duration REDUCTION = Duration.ofSeconds(7);
    private static final Duration BRIEF_REDUCTION = Duration.ofSeconds(1);
    private static final Duration QUICK_DEPTH = Duration.ofSeconds(3);
    private static final Duration FOR_DEFAULT_RUNS = Duration.ofMinutes(1);
    private static final int DEPTH_SHARE = 8;

    public boolean mutates() {
        return runs.orElse(1) > 0 && duration.filter(Duration::isZero).isEmpty();
    }

    /** A count of runs with one worker must give the same cases every time, so it starts from nothing but the seeds. */
    boolean resumes() {
        return duration.isPresent() || workers > 1;
    }

    /** It leaves a long seed some room to grow. */
    int maxLengthWith(long seedLength) {
        return (int) Math.max(maxLength, Math.min(longestSeed, seedLength + seedLength / 4));
    }

    /** How long to mutate, unless only the timeout limits that. */
    Optional<Duration> searchTime() {
        return duration.map(whole -> whole.minus(depthTime()))
                .or(() -> needsAllRuns ? Optional.empty() : Optional.of(FOR_DEFAULT_RUNS));
    }

    /** Whether a search may end short of its runs after so long. The start of its time goes into loading the target. */
    boolean mayEndAfter(double seconds) {
        return duration.isPresent()
                || searchTime().filter(time -> 2 * seconds >= time.toSeconds()).isPresent();
    }

    /** The depth phase's part of the duration. */
    Duration depthTime() {
        return depthLimit == 0
                ? Duration.ZERO
                : duration.map(whole -> whole.dividedBy(DEPTH_SHARE)).orElse(QUICK_DEPTH);
    }

    /** The time left, less what it takes to confirm and reduce what the last moment finds. */
    Duration available(Deadline deadline) {
        Duration reserve = hangLimit.multipliedBy(2).plus(REDUCTION).plus(QUICK_DEPTH);
        return deadline.left().minus(Collections.min(List.of(deadline.timeout().dividedBy(3), reserve)));
    }

    /** The time for reducing one finding. It gets shorter once the others have had much, as there may be many. */
    Duration reduction(Duration spentOnAll, Duration timeLeft) {
        Duration usual = spentOnAll.compareTo(REDUCTION.multipliedBy(2)) < 0 ? REDUCTION : BRIEF_REDUCTION;
        return Collections.min(List.of(usual, timeLeft.dividedBy(4)));
    }
}
