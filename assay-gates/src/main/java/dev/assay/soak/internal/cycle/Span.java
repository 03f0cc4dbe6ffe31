package dev.assay.soak.internal.cycle;

import java.time.Duration;

/** A number of cycles or a length of time, whichever ends first. */
public record Span(long cycles, Duration time) {
    private static final Duration ENDLESS = Duration.ofDays(36_500);

    public static Span of(long cycles) {
        return new Span(cycles, ENDLESS);
    }

    public static Span of(Duration time) {
        return new Span(Long.MAX_VALUE / 2, time);
    }

    public Span times(double share) {
        return new Span(Math.round(cycles * share), Duration.ofNanos(Math.round(time.toNanos() * share)));
    }

    public Span less(long cyclesRun, Duration elapsed) {
        return new Span(cycles - cyclesRun, time.minus(elapsed));
    }

    public Span within(Duration limit) {
        return limit.compareTo(time) < 0 ? new Span(cycles, limit) : this;
    }

    public boolean isOver() {
        return cycles <= 0 || time.isNegative() || time.isZero();
    }
}
