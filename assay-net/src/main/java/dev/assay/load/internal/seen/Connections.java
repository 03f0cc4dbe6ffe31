package dev.assay.load.internal.seen;

/**
 * The connections of a window.
 *
 * @param limit how many it could use
 * @param seats how many requests those could carry at once
 * @param held the most that were open at once
 * @param unasked messages that came when no request was waiting for one
 */
public record Connections(int limit, int seats, int held, long unasked) {
    Connections alongside(Connections other) {
        return new Connections(limit + other.limit, seats + other.seats, held + other.held, unasked + other.unasked);
    }

    Connections then(Connections next) {
        return new Connections(limit, seats, Math.max(held, next.held), unasked + next.unasked);
    }
}
