package dev.assay.mutation.internal.jvm;

import dev.assay.mutation.internal.engine.MutantOutcome;
import dev.assay.mutation.internal.engine.MutantResult;
import dev.assay.mutation.internal.jvm.worker.TestMessages;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.BiConsumer;

/** Survivors that leave something undone, which an earlier run in their JVM may have done for them. */
final class SurvivorsInDoubt {
    private final TestOrder order;
    private final GuardedRunner runner;
    private final Map<JvmMutant, MutantResult> results =
            new ConcurrentSkipListMap<>(Comparator.comparing(JvmMutant::number));

    SurvivorsInDoubt(TestOrder order, GuardedRunner runner) {
        this.order = order;
        this.runner = runner;
    }

    void add(JvmMutant mutant, MutantResult result) {
        results.put(mutant, result);
    }

    /** A new JVM for each would double the time, so they share one, and are parted only if a test fails there. */
    void tryInNewJvms() throws IOException, InterruptedException {
        tryTogether(List.copyOf(results.keySet()));
    }

    void forEach(BiConsumer<JvmMutant, MutantResult> action) {
        results.forEach(action);
    }

    private void tryTogether(List<JvmMutant> group) throws IOException, InterruptedException {
        List<Integer> numbers = group.stream().map(JvmMutant::number).toList();
        List<Integer> tests = order.reaching(numbers);
        if (group.size() == 1) {
            JvmMutant mutant = group.get(0);
            MutantOutcome outcome = MutantTrial.of(mutant, order, runner).inNewJvm(tests);
            if (outcome != MutantOutcome.SURVIVED) {
                results.put(mutant, new MutantResult(mutant.shown(), outcome, List.of()));
            }
        } else if (!tests.isEmpty() && runner.runInNewJvm(numbers, tests).ending() != TestMessages.Ending.PASSED) {
            tryTogether(group.subList(0, group.size() / 2));
            tryTogether(group.subList(group.size() / 2, group.size()));
        }
    }
}
