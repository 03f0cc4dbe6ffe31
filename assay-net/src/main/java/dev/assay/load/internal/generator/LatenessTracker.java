package dev.assay.load.internal.generator;

import java.time.Duration;

/** Watches how late a generator's thread wakes, so that its own delays are not blamed on the service. */
final class LatenessTracker {
    private static final long LONG_PAUSE = Duration.ofMillis(100).toNanos();

    /** Less than this is the usual slack of a timer. */
    private static final long SHORT_PAUSE = Duration.ofMillis(2).toNanos();

    private long wakeBy;
    private long debt;
    private long debtLastsUntil;
    private long paused;
    /** The pauses since the last poll ended, in which answers came that the next poll will find. */
    private long unread;

    LatenessTracker(long start) {
        wakeBy = start;
        debtLastsUntil = start;
    }

    /** A poll has ended, and the thread should have done what is due by the given time. */
    void woke(long now, boolean backlog, long doneBy) {
        unread = 0;
        notice(now, backlog);
        wakeBy = doneBy;
    }

    /** A poll begins, which should end by the given time. */
    void sleeps(long now, long until) {
        notice(now, true);
        wakeBy = until;
    }

    /** How long an answer that is read now may have lain unread. */
    long lateness(long now) {
        return unread + Math.max(0, now - wakeBy);
    }

    /** How much the generator may have delayed a request that is sent now. */
    long debt() {
        return debt;
    }

    Duration paused() {
        return Duration.ofNanos(paused);
    }

    /** A pause leaves a burst behind, which may delay others for as long again, or until the backlog has gone. */
    private void notice(long now, boolean backlog) {
        long late = Math.max(0, now - wakeBy);
        if (late >= debt || (!backlog && now - debtLastsUntil > 0)) {
            debt = late;
            debtLastsUntil = now + late;
        }
        unread += late > SHORT_PAUSE ? late : 0;
        paused += late > LONG_PAUSE ? late : 0;
    }
}
