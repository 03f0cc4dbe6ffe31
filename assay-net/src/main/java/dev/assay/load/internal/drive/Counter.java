package dev.assay.load.internal.drive;

import dev.assay.load.internal.seen.Latencies;
import dev.assay.load.internal.seen.Tally;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.HdrHistogram.Histogram;

/** A tally in the making. */
final class Counter {
    private static final int MAX_CAUSES = 20;

    private final Map<Ending, long[]> endings = new EnumMap<>(Ending.class);
    private final Map<String, long[]> causes = new HashMap<>();
    private final Histogram latencies = Latencies.precise();

    void count(Ending ending, String cause, long latency) {
        countOf(ending)[0]++;
        latencies.recordValue(latency);
        if (ending != Ending.SUCCESS) {
            String kept = causes.size() < MAX_CAUSES || causes.containsKey(cause) ? cause : "other causes";
            causes.computeIfAbsent(kept, first -> new long[1])[0]++;
        }
    }

    Tally tally() {
        Map<String, Long> counted = new TreeMap<>();
        causes.forEach((cause, count) -> counted.put(cause, count[0]));
        return new Tally(
                countOf(Ending.SUCCESS)[0],
                countOf(Ending.WRONG)[0],
                countOf(Ending.ERROR)[0],
                countOf(Ending.TIMEOUT)[0],
                counted,
                Latencies.of(latencies));
    }

    private long[] countOf(Ending ending) {
        return endings.computeIfAbsent(ending, first -> new long[1]);
    }
}
