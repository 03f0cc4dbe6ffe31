package dev.assay.fuzz.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.experiment.Doubt;
import dev.assay.experiment.Judgement;
import dev.assay.internal.fuzzing.FuzzObservation;
import dev.assay.internal.secrets.Secrets;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FuzzJudgeTest {
    private static Judgement judge(int replayed, long mutated, boolean oneInput, long... reached) {
        Map<String, Long> stages = new LinkedHashMap<>();
        for (long count : reached) {
            stages.put(stages.isEmpty() ? "envelope" : "body", count);
        }
        FuzzObservation seen = new FuzzObservation(
                List.of(),
                replayed,
                new FuzzObservation.Mutations(mutated, 2, 9),
                0,
                Duration.ZERO,
                stages,
                Optional.empty(),
                List.of());
        return new FuzzJudge(mutated > 0, oneInput, new Secrets()).judge(seen);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        2 | 0    | 2 inputs replayed
        0 | 1000 | 1,000 executions
        2 | 1000 | 1,002 executions, 2 replayed
        """)
    void saysWhatRan(int replayed, long mutated, String summary) {
        Judgement judgement = judge(replayed, mutated, false);

        assertThat(judgement.summary()).isEqualTo(summary);
        assertThat(judgement.doubts()).isEmpty();
    }

    @Test
    void voidWhenNothingRan() {
        assertThat(judge(0, 0, false).doubts()).extracting(Doubt::reason).containsExactly("there is nothing to replay");
    }

    @Test
    void givesTheShareOfInputsThatReachEachStage() {
        assertThat(judge(0, 100, false, 100, 25).measures())
                .containsEntry("reached_body_share", 0.25)
                .containsEntry("executions_per_s", 50.0);
    }

    @Test
    void voidWhenAStageIsNeverReachedUnlessOneFindingIsReplayed() {
        assertThat(judge(0, 100, false, 100, 0).doubts())
                .extracting(Doubt::reason)
                .containsExactly("no input reached the stage 'body'");
        assertThat(judge(1, 0, true, 1, 0).doubts()).isEmpty();
    }
}
