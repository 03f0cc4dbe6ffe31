package dev.assay.internal.fuzzing.jvm;

import dev.assay.experiment.Inconclusive;
import dev.assay.internal.fuzzing.Crash;
import dev.assay.internal.guard.SideEffectGuard;
import dev.assay.internal.guard.UnmutatedEffects;
import dev.assay.internal.mutation.CoverageRun;
import dev.assay.internal.mutation.CoveredMutant;
import dev.assay.internal.mutation.MutantRun;
import dev.assay.internal.mutation.MutationOperator;
import dev.assay.internal.mutation.ProbedRun;
import dev.assay.internal.mutation.Probes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The control of a Java target, inside its worker: a throw from the call into the subject that does the most work. */
record ThrowControl(FuzzInstrumenter classes, SideEffectGuard guard, TargetRunner runner, Duration limit) {
    FuzzMessages.Planted plant(List<byte[]> inputs) {
        Predicate<String> isSubject = classes::isSubject;
        CoverageRun coverage = new CoverageRun(Set.of(MutationOperator.THROW), isSubject);
        List<byte[]> watched = new ArrayList<>();
        for (byte[] input : inputs) {
            // An input that fails by itself could show nothing.
            if (!coverage.hasSeenEnoughEntries() && run(input, null) == null) {
                watched.add(input);
                coverage.startCase();
                run(input, coverage);
            }
        }
        CoveredMutant busiest = coverage.reached().stream().findFirst().orElseThrow(ThrowControl::neverReached);
        byte[] input = watched.get(busiest.cases().nextSetBit(0));
        requireInputIsRead(input);
        UnmutatedEffects effects = guard.watched();
        if (effects.obstacle() != null) {
            FuzzTarget.Code throwing = (bytes, allowed, reached) -> {
                throw new RuntimeException("planted by Assay");
            };
            Crash crash = runner.answer(throwing, input, limit).crash();
            return new FuzzMessages.Planted("a throw in place of the target", crash, effects.obstacle());
        }
        MutantRun planted = new MutantRun(busiest.mutant(), Long.MAX_VALUE, isSubject);
        guard.enforce(effects, ClassLoader.getSystemClassLoader());
        planted.startCase();
        Crash crash = run(input, planted);
        if (guard.endMutant()) {
            throw new Inconclusive(
                    "after a planted throw, the target tried to change what is not its own, and was blocked",
                    "Let a RuntimeException through. If what the target reaches may be damaged, set 'disposable'.");
        }
        if (!planted.tookEffect()) {
            throw neverReached();
        }
        return new FuzzMessages.Planted(busiest.mutant().description(), crash, null);
    }

    /** A target that gives the subject a constant would catch the throw too. */
    private void requireInputIsRead(byte[] input) {
        List<StackTraceElement> firstEntry = new CopyOnWriteArrayList<>();
        run(input, new Probes.Listener() {
            @Override
            public void enter(String method) {
                List<StackTraceElement> frames = List.of(Thread.currentThread().getStackTrace());
                if (frames.stream().map(StackTraceElement::getClassName).noneMatch(ProbedRun::isGenerator)) {
                    Probes.listen(null);
                    firstEntry.addAll(frames);
                }
            }
        });
        Optional<StackTraceElement> target = firstEntry.stream()
                .takeWhile(frame -> !frame.getClassName().startsWith("dev.assay.fuzz."))
                .reduce((inner, outer) -> outer);
        if (target.filter(classes::ignoresInput).isPresent()) {
            throw new Inconclusive("the target never reads its input", "Pass the input on to the subject.");
        }
    }

    private static Inconclusive neverReached() {
        return new Inconclusive(
                "the target never reaches the subject",
                "It must call code outside its own class and the tests. Name that code with 'subject' if it is beside them."
                        + " If the target turns every input away first, add one that it accepts to 'corpus'.");
    }

    private @Nullable Crash run(byte[] input, Probes.@Nullable Listener listener) {
        Probes.listen(listener);
        try {
            return runner.answer(runner.target().code(), input, limit).crash();
        } finally {
            Probes.listen(null);
        }
    }
}
