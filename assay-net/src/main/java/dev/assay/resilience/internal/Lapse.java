package dev.assay.resilience.internal;

/** Something that the server got wrong in a scenario. */
sealed interface Lapse {
    /**
     * The honest client was not served while others misbehaved.
     *
     * @param by what they did, to follow "by"
     * @param clients the fewest of them that were seen to be enough
     */
    record Starved(String by, int clients, String trouble) implements Lapse {}

    /** It was still not served once they had gone. */
    record Down(String after, String trouble) implements Lapse {}

    record Exited(String after) implements Lapse {}

    /** The scenario left descriptors open, and more of them when it was run again. */
    record Leaked(long atFirst, long before, long after) implements Lapse {}

    /** One of the user's expectations does not hold. The kind is the name of its key. */
    record Unmet(String kind, String act, String what) implements Lapse {}
}
