package dev.assay.bench.internal.subject;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.bench.internal.timing.SpinDelay;
import dev.assay.experiment.Finding;
import dev.assay.experiment.Inconclusive;
import dev.assay.internal.figures.SubjectFailed;
import dev.assay.internal.gate.Deadline;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class CallTimeoutTest {
    private static final Duration INSTANT = Duration.ofNanos(1);

    private static CallTimeout expired(Duration warmUp) {
        Deadline deadline = new Deadline(INSTANT);
        deadline.restart();
        return new CallTimeout(deadline, warmUp);
    }

    private static CallTimeout.Call<Void> failing(String kind) {
        return limit -> {
            throw new SubjectFailed(Finding.of(kind, "candidate", kind));
        };
    }

    @Test
    void aCallThatHadFarLongerThanAnyBeforeItHasHung() {
        assertThatThrownBy(() -> expired(Duration.ZERO).watch(failing("timeout")))
                .isInstanceOf(SubjectFailed.class);
    }

    @Test
    void aCallThatHadNoMoreTimeThanOthersNeededIsNotToBlame() throws Exception {
        CallTimeout timeout = expired(Duration.ZERO);
        timeout.watch(limit -> {
            SpinDelay.forWallTime(1_000);
            return limit;
        });
        assertThatThrownBy(() -> timeout.watch(failing("timeout"))).isInstanceOf(Inconclusive.class);
    }

    @Test
    void aWarmUpThatOutlastsTheTimeoutIsNoHangButACrashInItStillFails() {
        Duration warmUp = Duration.ofHours(1);
        assertThatThrownBy(() -> expired(warmUp).watch(failing("timeout"))).isInstanceOf(Inconclusive.class);
        assertThatThrownBy(() -> expired(Duration.ZERO).watch(failing("timeout"), warmUp))
                .isInstanceOf(Inconclusive.class);
        assertThatThrownBy(() -> expired(warmUp).watch(failing("exit"))).isInstanceOf(SubjectFailed.class);
    }
}
