package dev.assay.load.internal.drive;

import dev.assay.internal.platform.ThreadDemand;
import dev.assay.load.internal.script.Script;
import dev.assay.load.internal.seen.Connections;
import dev.assay.load.internal.seen.Latencies;
import dev.assay.load.internal.seen.Second;
import dev.assay.load.internal.seen.Strain;
import dev.assay.load.internal.seen.Tally;
import dev.assay.load.internal.seen.Window;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.HdrHistogram.Histogram;

/** Counts every ending of one thread's window. */
final class Recorder {
    private final Script script;
    private final long start;
    private final long demandAtStart = ThreadDemand.nanos();
    private final List<Counter> counters;
    private final Histogram net = Latencies.precise();
    private final Histogram lags = Latencies.coarse();
    private final Histogram waits = Latencies.coarse();
    private final Series series;
    private final Stalls stalls;
    private long lastSuccess;
    private long fastestSuccess = Long.MAX_VALUE;

    Recorder(Script script, LongSupplier starter, Consumer<Second> listener) {
        this.script = script;
        this.counters = script.names().stream().map(name -> new Counter()).toList();
        this.start = starter.getAsLong();
        this.series = new Series(start, listener);
        this.stalls = new Stalls(start);
        this.lastSuccess = start;
    }

    long start() {
        return start;
    }

    void advanceTo(long now) {
        series.advanceTo(now);
    }

    void record(Flight flight, Ending ending, String cause, long now, long unreadFor) {
        long latency = now - flight.due;
        long lag = Math.min(latency, flight.lag + unreadFor);
        counters.get(script.requestOf(flight.call())).count(ending, cause, latency);
        series.count(ending != Ending.SUCCESS, latency);
        net.recordValue(latency - lag);
        lags.recordValue(lag);
        waits.recordValue(flight.link == null ? latency : flight.sent - flight.due);
        stalls.ended(now, lag);
        if (ending == Ending.SUCCESS) {
            lastSuccess = now;
            fastestSuccess = Math.min(fastestSuccess, latency);
        }
    }

    Window window(double rate, Duration planned, Connections connections, Duration paused) {
        long took = System.nanoTime() - start;
        double busy = (double) (ThreadDemand.nanos() - demandAtStart) / Math.max(1, took);
        Map<String, Tally> tallies = new LinkedHashMap<>();
        for (int request = 0; request < counters.size(); request++) {
            tallies.put(script.names().get(request), counters.get(request).tally());
        }
        // At a fixed rate, the last answer comes one latency after the end even when the service keeps up.
        long working = lastSuccess - start - (rate > 0 ? fastestSuccess : 0);
        return new Window(
                rate,
                Duration.ofNanos(Math.max(planned.toNanos(), working)),
                tallies,
                rate > 0 ? Latencies.NONE : stalls.suppressed(net, start),
                series.finish(),
                connections,
                new Strain(busy, paused, Latencies.of(lags), Latencies.of(net), Latencies.of(waits)));
    }
}
