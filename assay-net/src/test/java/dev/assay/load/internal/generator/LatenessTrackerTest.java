package dev.assay.load.internal.generator;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class LatenessTrackerTest {
    private static final long MILLI = 1_000_000;

    private final LatenessTracker tracker = new LatenessTracker(0);

    @Test
    void aPauseBetweenTwoPollsDelaysWhatTheNextOneReadsAndWhatIsSentThen() {
        tracker.woke(0, false, 2 * MILLI);
        tracker.sleeps(302 * MILLI, 304 * MILLI);
        assertThat(tracker.lateness(303 * MILLI)).isEqualTo(300 * MILLI);

        tracker.woke(304 * MILLI, false, 306 * MILLI);
        assertThat(tracker.debt()).isEqualTo(300 * MILLI);
        assertThat(tracker.paused()).isEqualTo(Duration.ofMillis(300));
    }

    @Test
    void aPauseInAPollDelaysWhatThatOneAndTheNextRead() {
        tracker.sleeps(0, 2 * MILLI);
        assertThat(tracker.lateness(32 * MILLI)).isEqualTo(30 * MILLI);

        tracker.woke(32 * MILLI, false, 34 * MILLI);
        tracker.sleeps(32 * MILLI, 34 * MILLI);
        assertThat(tracker.lateness(33 * MILLI)).isEqualTo(30 * MILLI);

        tracker.woke(34 * MILLI, false, 36 * MILLI);
        tracker.sleeps(34 * MILLI, 36 * MILLI);
        assertThat(tracker.lateness(35 * MILLI)).isZero();
    }

    @Test
    void theSlackOfATimerExcusesNoLaterAnswer() {
        tracker.sleeps(0, 2 * MILLI);
        tracker.woke(3 * MILLI, false, 5 * MILLI);
        tracker.sleeps(3 * MILLI, 5 * MILLI);
        assertThat(tracker.lateness(4 * MILLI)).isZero();
    }
}
