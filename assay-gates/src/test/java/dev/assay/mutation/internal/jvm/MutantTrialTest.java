package dev.assay.mutation.internal.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.internal.guard.SharedUse;
import dev.assay.mutation.internal.engine.MutantOutcome;
import dev.assay.mutation.internal.jvm.worker.TestMessages.Attempted;
import dev.assay.mutation.internal.jvm.worker.TestMessages.Ending;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MutantTrialTest {
    private static final List<Integer> MUTANT = List.of(7);

    /** A JVM with one test, whose ending depends on the mutant and on one static field. */
    private static final class Jvm implements MutantTrial.Runner {
        private final BiFunction<Boolean, Jvm, Ending> test;
        private boolean used = true;
        private int runs;
        private int discarded;

        Jvm(BiFunction<Boolean, Jvm, Ending> test) {
            this.test = test;
        }

        @Override
        public Attempted run(List<Integer> mutants, List<Integer> tests) {
            for (int each : tests) {
                runs++;
                Ending ending = test.apply(mutants.equals(MUTANT), this);
                if (ending != Ending.PASSED) {
                    return new Attempted(ending, each, List.of());
                }
            }
            return new Attempted(Ending.PASSED, null, List.of());
        }

        @Override
        public void discard() {
            used = false;
            discarded++;
        }
    }

    private final List<String> dropped = new ArrayList<>();

    private MutantOutcome decide(Jvm jvm, List<Integer> fromTheStart) throws Exception {
        SurveyedTest test = new SurveyedTest(
                "FeeTest.rounds", "FeeTest", List.of(), new BitSet(), new BitSet(), 0, 1, SharedUse.NOTHING, true);
        return new MutantTrial(MUTANT, new TestOrder(List.of(test), each -> dropped.add(each.name())), jvm, each -> {})
                .decide(List.of(0), fromTheStart);
    }

    private static Ending failsIf(boolean fails) {
        return fails ? Ending.FAILED : Ending.PASSED;
    }

    @Test
    void aPlainCatchAndAPlainSurvivorNeedNoNewJvm() throws Exception {
        Jvm catching = new Jvm((on, jvm) -> failsIf(on));
        Jvm missing = new Jvm((on, jvm) -> Ending.PASSED);
        assertThat(decide(catching, List.of())).isEqualTo(MutantOutcome.CAUGHT);
        assertThat(decide(missing, List.of())).isEqualTo(MutantOutcome.SURVIVED);
        assertThat(catching.discarded + missing.discarded).isZero();
    }

    @Test
    void stateThatAnEarlierMutantLeftIsNoCatch() throws Exception {
        assertThat(decide(new Jvm((on, jvm) -> failsIf(jvm.used)), List.of())).isEqualTo(MutantOutcome.SURVIVED);
        assertThat(decide(new Jvm((on, jvm) -> failsIf(jvm.runs == 1)), List.of()))
                .isEqualTo(MutantOutcome.SURVIVED);
        assertThat(dropped).isEmpty();
    }

    @Test
    void aMutantThatAFilledCacheHidesIsCaughtInANewJvm() throws Exception {
        assertThat(decide(new Jvm((on, jvm) -> failsIf(on && !jvm.used)), List.of(0)))
                .isEqualTo(MutantOutcome.CAUGHT);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void aTestThatFailsWithNoMutantTooIsNoCatch(int period) throws Exception {
        assertThat(decide(new Jvm((on, jvm) -> failsIf(jvm.runs % period == 1 % period)), List.of()))
                .isEqualTo(MutantOutcome.SURVIVED);
    }

    @Test
    void aBlockedMutantIsCountedApart() throws Exception {
        assertThat(decide(new Jvm((on, jvm) -> on ? Ending.BLOCKED : Ending.PASSED), List.of()))
                .isEqualTo(MutantOutcome.BLOCKED);
    }
}
