package dev.assay.load.internal.generator;

import dev.assay.internal.platform.ThreadDemand;
import dev.assay.internal.request.RequestTemplate;
import dev.assay.load.internal.generator.TallyCounter.Outcome;
import dev.assay.load.internal.observation.ConnectionCounts;
import dev.assay.load.internal.observation.GeneratorStrain;
import dev.assay.load.internal.observation.Latencies;
import dev.assay.load.internal.observation.RequestTally;
import dev.assay.load.internal.observation.SecondFigures;
import dev.assay.load.internal.observation.WindowFigures;
import dev.assay.load.internal.request.RequestMix;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** Counts every ending of one thread's window. */
final class WindowRecorder {
    private final RequestMix mix;
    private final boolean renewsLogins;
    private final long start;
    private final long demandAtStart = ThreadDemand.nanos();
    private final List<TallyCounter> counters;
    private final @Nullable TallyCounter journeys;
    private final Histogram renewals = Latencies.precise();
    private final Histogram lags = Latencies.coarse();
    private final Histogram waits = Latencies.coarse();
    private final PerSecondRecorder series;
    private final StallCorrection stalls;
    private long lastSuccess;
    private long fastestSuccess = Long.MAX_VALUE;
    private long longest;

    WindowRecorder(RequestMix mix, boolean renewsLogins, LongSupplier starter, Consumer<SecondFigures> listener) {
        this.renewsLogins = renewsLogins;
        this.mix = mix;
        this.counters =
                mix.requests().stream().map(request -> new TallyCounter()).toList();
        this.journeys = mix.isJourney() ? new TallyCounter() : null;
        this.start = starter.getAsLong();
        this.series = new PerSecondRecorder(start, listener);
        this.stalls = new StallCorrection(start);
        this.lastSuccess = start;
    }

    long start() {
        return start;
    }

    long longestLatency() {
        return longest;
    }

    void advanceTo(long now) {
        series.advanceTo(now);
    }

    void record(PendingRequest request, Outcome outcome, String cause, long now, long lateness) {
        long latency = now - request.due;
        long unreadFor = request.connection == null ? 0 : Math.min(lateness, now - request.sent);
        long lag = Math.min(latency, request.lag + unreadFor);
        counters.get(mix.requestOf(request.call())).count(outcome, request.status, cause, latency, lag);
        series.count(outcome != Outcome.SUCCESS, latency);
        longest = Math.max(longest, latency - lag);
        lags.recordValue(lag);
        waits.recordValue(request.connection == null ? latency : request.sent - request.due);
        stalls.ended(now, Math.max(lag, lateness));
        if (outcome == Outcome.SUCCESS && mix.hasStepAfter(request.call())) {
            return;
        }
        long whole = Math.max(latency, now - request.arrived - request.excused);
        if (journeys != null) {
            journeys.count(outcome, 0, cause, whole, lag);
        }
        if (outcome == Outcome.SUCCESS) {
            lastSuccess += Math.max(0, now - request.excused - lastSuccess);
            fastestSuccess = Math.min(fastestSuccess, whole);
        }
    }

    /** A silence is no stall, as far as it is explained by the quickest login. */
    void recordRenewal(long nanos, long quickest) {
        renewals.recordValue(nanos);
        stalls.ended(System.nanoTime(), quickest);
    }

    WindowFigures window(double rate, Duration planned, ConnectionCounts connections, Duration paused) {
        long took = System.nanoTime() - start;
        double busy = (double) (ThreadDemand.nanos() - demandAtStart) / Math.max(1, took);
        Map<String, RequestTally> tallies = new LinkedHashMap<>();
        for (int index = 0; index < counters.size(); index++) {
            RequestTemplate request = mix.requests().get(index);
            tallies.put(request.name(), counters.get(index).tally(request.describe()));
        }
        Latencies net = tallies.values().stream()
                .map(RequestTally::net)
                .reduce(Latencies::plus)
                .orElseThrow();
        // At a fixed rate, the last answer comes one latency after the end even when the service keeps up.
        long working = lastSuccess - start - (rate > 0 ? fastestSuccess : 0);
        return new WindowFigures(
                rate,
                Duration.ofNanos(Math.max(planned.toNanos(), working)),
                tallies,
                rate > 0 ? Latencies.NONE : stalls.suppressed(net.histogram(), start),
                series.finish(),
                connections,
                new GeneratorStrain(busy, paused, Latencies.of(lags), net, Latencies.of(waits)),
                journeys == null ? null : journeys.tally(""),
                renewsLogins ? Latencies.of(renewals) : null);
    }
}
