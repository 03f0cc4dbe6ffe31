package dev.assay.soak;

import java.util.concurrent.Future;

/** One turn of a {@link Soak#settling} check. */
public interface Cycle {
    /** Counts from 1. */
    long number();

    /** The future must complete, with a value or an allowed error, before the next cycle. Any thread may call this. */
    void register(Future<?> future);
}
