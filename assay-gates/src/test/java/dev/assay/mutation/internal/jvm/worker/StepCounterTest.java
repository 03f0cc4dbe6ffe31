package dev.assay.mutation.internal.jvm.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StepCounterTest {
    @Test
    void theLimitHoldsOnlyAfterTheTimeOfGrace() {
        StepCounter steps = new StepCounter();
        steps.restart(10, Duration.ofHours(1));
        IntStream.range(0, 100_000).forEach(step -> steps.turn());
        assertThat(steps.isOverLimit()).isFalse();

        steps.restart(10, Duration.ZERO);
        assertThatThrownBy(() -> IntStream.range(0, 11).forEach(step -> steps.turn()))
                .isInstanceOf(Error.class);
        assertThat(steps.isOverLimit()).isTrue();
    }
}
