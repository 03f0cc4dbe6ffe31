package dev.assay.soak.internal;

import dev.assay.soak.internal.cycle.Failure;
import dev.assay.soak.internal.cycle.Tally;
import dev.assay.soak.internal.trend.Series;
import dev.assay.soak.internal.trend.Survey;
import dev.assay.soak.internal.trend.Timeline;
import java.util.Comparator;
import java.util.List;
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

    sealed interface Clue {}

    /** @param steps a root, and the fields that lead from it to the objects */
    record HeldBy(List<String> steps, boolean dumpKept) implements Clue {}

    /** It grows, but only where it cannot fill the heap. */
    record Harmless() implements Clue {}

    record Remark(String label, String text) implements Clue {}

    List<Series> harmless() {
        return clues.keySet().stream()
                .filter(series -> clues.get(series) instanceof Harmless)
                .sorted(Comparator.comparing(Series::name))
                .toList();
    }

    Survey survey() {
        return new Survey(timeline, harmless());
    }

    Observation withTimeline(Timeline other) {
        return new Observation(other, plannedCycles, tally, new Completed(), clues);
    }
}
