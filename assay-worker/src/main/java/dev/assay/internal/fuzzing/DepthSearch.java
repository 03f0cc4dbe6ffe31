package dev.assay.internal.fuzzing;

import dev.assay.internal.text.Formats;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Finds what only a large input shows, by repeating slices of small ones. Most slices lead nowhere, so each is first
 * tried at a small size on a small stack, and grows only if it overflows that or is slow.
 */
final class DepthSearch {
    private static final int SCREEN_BYTES = 8 << 10;
    private static final int RUNS_PER_SLICE = 20;
    private static final int SCREEN_REPEATS = 1_500;
    /** Compiled frames are several times smaller than interpreted ones, and some platforms have twice the stack. */
    private static final int STACK_MARGIN = 8;

    private final FuzzEngine engine;
    private final FuzzBudget budget;
    private final CrashTriage triage;
    private final Set<String> followed = new HashSet<>();
    private long probes;
    private long deadline;

    DepthSearch(FuzzEngine engine, FuzzBudget budget, CrashTriage triage) {
        this.engine = engine;
        this.budget = budget;
        this.triage = triage;
    }

    /** Gives the number of executions. */
    long search(RepeatCandidates slices, Duration timeLeft) throws IOException, InterruptedException {
        deadline = System.nanoTime() + Math.min(budget.depthTime().toNanos(), timeLeft.toNanos() / 3);
        long maxSlices = Math.max(200, budget.runs().orElse(Long.MAX_VALUE) / RUNS_PER_SLICE);
        for (long tried = 0; tried < maxSlices && System.nanoTime() - deadline < 0; tried++) {
            Optional<RepeatedInput> slice = slices.next();
            if (slice.isEmpty()) {
                break;
            }
            screen(slice.get());
        }
        return probes;
    }

    private void screen(RepeatedInput slice) throws IOException, InterruptedException {
        RepeatedInput full = slice.filling(budget.depthLimit());

        if (full.size() > budget.depthLimit()) {
            return;
        }
        if (engine.isNative()) {
            follow(full, run(full, SingleInputRun.Stack.USUAL));
            return;
        }
        int repeats = Math.max(SCREEN_REPEATS, slice.filling(SCREEN_BYTES).times());
        RepeatedInput small = slice.repeated(Math.min(full.times(), repeats));
        SingleInputRun.Answer answer = run(small, SingleInputRun.Stack.SMALL);
        Crash crash = answer.crash();
        if (crash == null) {
            grow(small, answer.nanos(), full);
        } else if (crash.kind() != Crash.Kind.STACK_OVERFLOW) {
            follow(small, answer);
        } else if (!triage.has(crash) && !followed.contains(crash.id())) {
            SingleInputRun.Answer atFull = run(full, SingleInputRun.Stack.USUAL);
            atFull.failure().ifPresent(overflow -> followed.add(crash.id()));
            follow(full, atFull);
        }
    }

    /** Goes on for as long as the hang limit is within reach, were the time to grow with the square of the size. */
    private void grow(RepeatedInput from, long nanos, RepeatedInput full) throws IOException, InterruptedException {
        double room = (double) full.times() / from.times();
        if (room > 1 && nanos * room * room >= budget.hangLimit().toNanos()) {
            RepeatedInput larger = from.repeated(Math.min(full.times(), from.times() * 2));
            SingleInputRun.Answer answer = run(larger, SingleInputRun.Stack.USUAL);
            if (answer.crash() != null) {
                follow(larger, answer);
            } else {
                grow(larger, answer.nanos(), full);
            }
        }
    }

    private void follow(RepeatedInput stretch, SingleInputRun.Answer answer) throws IOException, InterruptedException {
        Crash crash = answer.crash();
        if (crash == null || triage.has(crash)) {
            return;
        }
        if (crash.kind() == Crash.Kind.HANG) {
            // Twice the size, so that a faster machine reaches the limit too.
            report(crash, withMargin(stretch, 2), stretch, "reaches the hang limit");
            deadline = System.nanoTime();
        } else if (crash.kind() == Crash.Kind.STACK_OVERFLOW) {
            confirmOverflow(crash, stretch);
        } else {
            // An overflow may have struck while a class was loading, and left the process broken.
            engine.reset();
            Optional<Crash> again = run(stretch, SingleInputRun.Stack.USUAL).sameAs(crash);
            if (again.isPresent()) {
                triage.confirmed(again.get(), "by repeating a slice");
            }
        }
    }

    private void confirmOverflow(Crash crash, RepeatedInput found) throws IOException, InterruptedException {
        RepeatedInput least = fewestRepeats(crash, plainest(crash, found));
        for (RepeatedInput candidate : List.of(withMargin(least, STACK_MARGIN), withMargin(least, 2), found)) {
            engine.reset();
            if (fails(crash, candidate)) {
                report(crash, candidate, least, "overflows");
                return;
            }
        }
    }

    private RepeatedInput withMargin(RepeatedInput least, int factor) {
        return least.repeated(Math.min(
                least.times() * factor, least.filling(budget.depthLimit()).times()));
    }

    private RepeatedInput plainest(Crash crash, RepeatedInput found) throws IOException, InterruptedException {
        RepeatedInput plain = found;
        for (int part = found.parts().size() - 1; part >= 0; part--) {
            RepeatedInput current = plain;
            int index = part;
            InputReducer.Test test = bytes -> fails(crash, current.withPart(index, bytes));
            plain = plain.withPart(part, InputReducer.reduce(plain.parts().get(part), Duration.ofMillis(300), test));
        }
        return plain;
    }

    /** To within an eighth, since the JIT moves it by more than that. */
    private RepeatedInput fewestRepeats(Crash crash, RepeatedInput failing) throws IOException, InterruptedException {
        int passes = 0;
        int overflows = failing.times();
        while (overflows - passes > Math.max(1, overflows / 8)) {
            int middle = (passes + overflows) >>> 1;
            if (fails(crash, failing.repeated(middle))) {
                overflows = middle;
            } else {
                passes = middle;
            }
        }
        return failing.repeated(overflows);
    }

    private void report(Crash crash, RepeatedInput kept, RepeatedInput least, String effect) throws IOException {
        String history = (kept.size() > least.size() ? "with a margin: it " : "it ") + effect + " from about "
                + Formats.bytes(least.size());
        triage.keep(new ReportedCrash(crash.withInput(kept.bytes()), kept, history));
    }

    private boolean fails(Crash crash, RepeatedInput stretch) throws IOException, InterruptedException {
        return run(stretch, SingleInputRun.Stack.USUAL).sameAs(crash).isPresent();
    }

    private SingleInputRun.Answer run(RepeatedInput stretch, SingleInputRun.Stack stack)
            throws IOException, InterruptedException {
        probes++;
        return engine.run(new SingleInputRun(stretch, budget.hangLimit(), stack, false));
    }
}
