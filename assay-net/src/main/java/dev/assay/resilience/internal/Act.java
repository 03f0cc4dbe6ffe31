package dev.assay.resilience.internal;

import java.util.List;

/** One piece of misbehaviour, during which the honest client visits. It leaves no connection open. */
interface Act {
    /**
     * How it went.
     *
     * @param clients the most that misbehaved at once, which is 0 if the server took none of them
     */
    record Outcome(int clients, List<Lapse> lapses) {}

    /** To follow "by" or "after": "a dripped header". */
    String name();

    Outcome play(Watch watch) throws InterruptedException;
}
