package dev.assay.load.internal.seen;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * One stretch of load, until its last request had ended.
 *
 * @param rate the mean of what was asked for, a second, or 0 if it ran flat out
 * @param tallies by the names in the mix
 * @param suppressed what stalls kept a flat-out run from sending, with the waits that those requests would have had
 */
public record Window(
        double rate,
        Duration elapsed,
        Map<String, Tally> tallies,
        Latencies suppressed,
        List<Second> series,
        Connections connections,
        Strain strain) {

    public boolean isPaced() {
        return rate > 0;
    }

    public Tally total() {
        return tallies.values().stream().reduce(Tally::plus).orElseThrow();
    }

    /** What the percentiles are taken from. */
    public Latencies latencies() {
        return total().latencies().plus(suppressed);
    }

    /** The same, less the generator's own lateness. */
    public Latencies netLatencies() {
        return strain.net().plus(suppressed);
    }

    /** Successes a second. */
    public double throughput() {
        return tallies.values().stream().mapToLong(Tally::successes).sum() * 1e9 / elapsed.toNanos();
    }

    /** Merges a window of another thread or machine that ran at the same time. */
    public Window alongside(Window other) {
        List<Second> seconds = new ArrayList<>(series);
        for (int index = 0; index < other.series.size(); index++) {
            if (index < series.size()) {
                seconds.set(index, series.get(index).plus(other.series.get(index)));
            } else {
                seconds.add(other.series.get(index));
            }
        }
        Duration longer = Collections.max(List.of(elapsed, other.elapsed));
        return merged(other, rate + other.rate, longer, seconds, connections.alongside(other.connections));
    }

    /** Merges windows of the same load that ran one after another. What comes of it has no series. */
    public static Window inTurn(List<Window> windows) {
        return windows.stream().reduce(Window::then).orElseThrow();
    }

    /** This flat-out window as it would have been had each answer taken so much longer. */
    public Window delayed(Duration extra) {
        Map<String, Tally> later = new LinkedHashMap<>();
        tallies.forEach((name, tally) -> later.put(name, tally.delayed(extra.toNanos())));
        Duration longer = elapsed.plus(extra.multipliedBy(total().requests()).dividedBy(connections.seats()));
        Strain same = new Strain(
                strain.busy(), strain.paused(), strain.lag(), strain.net().delayed(extra.toNanos()), strain.waits());
        return new Window(rate, longer, later, suppressed, series, connections, same);
    }

    private Window then(Window next) {
        return merged(next, rate, elapsed.plus(next.elapsed), List.of(), connections.then(next.connections));
    }

    private Window merged(Window other, double newRate, Duration time, List<Second> seconds, Connections used) {
        Map<String, Tally> both = new LinkedHashMap<>(tallies);
        other.tallies.forEach((name, tally) -> both.merge(name, tally, Tally::plus));
        return new Window(
                newRate, time, both, suppressed.plus(other.suppressed), seconds, used, strain.plus(other.strain));
    }
}
