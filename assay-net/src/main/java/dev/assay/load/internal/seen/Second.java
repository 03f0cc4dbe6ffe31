package dev.assay.load.internal.seen;

/** The requests that ended in one second. */
public record Second(long requests, long failures, Latencies latencies) {
    public Second plus(Second other) {
        return new Second(requests + other.requests, failures + other.failures, latencies.plus(other.latencies));
    }
}
