package dev.assay.load.internal.drive;

import dev.assay.load.internal.seen.Latencies;
import dev.assay.load.internal.seen.Second;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.HdrHistogram.Histogram;

/** One thread's figures by second. */
final class Series {
    private static final long SECOND = Duration.ofSeconds(1).toNanos();

    private final List<Second> seconds = new ArrayList<>();
    private final Histogram latencies = Latencies.coarse();
    private final Consumer<Second> listener;
    private long failures;
    private long secondEnds;

    Series(long start, Consumer<Second> listener) {
        this.listener = listener;
        secondEnds = start + SECOND;
    }

    void count(boolean failed, long latency) {
        latencies.recordValue(latency);
        if (failed) {
            failures++;
        }
    }

    void advanceTo(long now) {
        while (now - secondEnds >= 0) {
            listener.accept(closeSecond());
        }
    }

    List<Second> finish() {
        if (latencies.getTotalCount() > 0) {
            closeSecond();
        }
        return List.copyOf(seconds);
    }

    private Second closeSecond() {
        Second second = new Second(latencies.getTotalCount(), failures, Latencies.of(latencies));
        seconds.add(second);
        latencies.reset();
        failures = 0;
        secondEnds += SECOND;
        return second;
    }
}
