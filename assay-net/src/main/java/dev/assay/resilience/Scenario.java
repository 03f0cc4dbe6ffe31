package dev.assay.resilience;

/** A way in which clients misbehave. */
public enum Scenario {
    /** Connections that say nothing, in repeated rounds. */
    SILENT,
    /** Half a header or half a body, and then silence. */
    PARTIAL,
    /** A header, a byte at a time. */
    DRIP_HEADER,
    /** A body, a byte at a time. */
    DRIP_BODY,
    /** Requests whose replies are barely read. */
    SLOW_READER,
    /** A huge message, declared and also sent. */
    OVERSIZED,
    /** Thousands of messages with no waiting. */
    FLOOD,
    /** A connection that closes within a message. */
    TRUNCATED,
    /** Breaches of the protocol, and messages that are not JSON or not text. */
    MALFORMED,
    /** A JSON object with each key twice. */
    DUPLICATE_KEYS,
    /** JSON nested 100,000 deep. */
    DEEP_NESTING,
    /** A TCP reset before, within and after a message. */
    RESET
}
