package dev.assay.internal.gate;

/** How much work checks do. */
public enum Profile {
    /** Sized for every change, with a fixed seed. */
    QUICK,
    /** Draws a seed, applies each check's {@code long} keys, and runs opt-in checks too. */
    LONG
}
