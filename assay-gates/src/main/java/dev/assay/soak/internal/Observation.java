package dev.assay.soak.internal;

import dev.assay.soak.internal.cycle.Failure;
import dev.assay.soak.internal.cycle.Tally;
import dev.assay.soak.internal.trend.Series;
import dev.assay.soak.internal.trend.Timeline;
import java.util.Map;

/**
 * What a run showed.
 *
 * @param plannedCycles how many had run when overtime began
 * @param clues for a series that grows, what holds it or what it is made of
 */
record Observation(Timeline timeline, long plannedCycles, Tally tally, Ending ending, Map<Series, Clue> clues) {
    sealed interface Ending {}

    record Completed() implements Ending {}

    record OutOfTime() implements Ending {}

    /** @param gained what had grown too far, such as "1,024 threads" */
    record RanAway(String gained) implements Ending {}

    record Failed(Failure failure) implements Ending {}

    record Clue(String label, String text) {}

    Observation withTimeline(Timeline other) {
        return new Observation(other, plannedCycles, tally, new Completed(), Map.of());
    }
}
