package dev.assay.internal.fuzzing;

import static java.util.Objects.requireNonNull;

import dev.assay.internal.files.Folders;
import dev.assay.internal.gate.CheckContext;
import dev.assay.internal.keys.CommonKeys;
import dev.assay.internal.text.Formats;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;

/** Groups crashes by cause, confirms each outside the fuzzer, and reduces it. */
final class CrashTriage {
    private static final int MAX_FINDINGS = 100;
    private static final int MAX_ALTERNATIVES = 4;

    /** A fresh process takes up to a second, which many findings would add to the budget. */
    private static final int CONFIRMED_AFRESH = 3;

    /** A candidate that runs this long is taken for the same hang; the last one must then reach the real limit. */
    private static final Duration SHORT_HANG = Duration.ofMillis(60);

    /** More than the fuzzer's probes do to the tightest loop. */
    private static final int MAX_SLOWDOWN = 500;

    private final CheckContext context;
    private final FuzzEngine engine;
    private final FuzzBudget budget;
    private final Path journal;
    private final Set<String> known;
    private final Map<String, ReportedCrash> confirmed = new LinkedHashMap<>();
    private final Map<String, ReportedCrash> unconfirmed = new LinkedHashMap<>();
    private final Map<String, ReportedCrash> withoutInput = new LinkedHashMap<>();
    private final Map<String, Deque<Crash>> alternatives = new HashMap<>();
    private final Map<String, Duration> reductionTimes = new HashMap<>();
    private final Set<String> settled = new HashSet<>();
    private final Set<String> suspectedHangs = new HashSet<>();

    /** Each crash goes to the journal at once, so that a campaign that is killed loses none. */
    CrashTriage(CheckContext context, FuzzEngine engine, FuzzBudget budget, Path journal) {
        this.context = context;
        this.engine = engine;
        this.budget = budget;
        this.journal = journal;
        this.known = context.settings().map(CommonKeys.KNOWN).keySet();
    }

    boolean hasNewFinding() {
        return !known.containsAll(confirmed.keySet());
    }

    int count() {
        return confirmed.size();
    }

    boolean has(Crash crash) {
        return settled.contains(crash.id());
    }

    /** Whether it is among the findings, confirmed or not. */
    boolean reports(Crash crash) {
        return has(crash) || unconfirmed.containsKey(crash.id());
    }

    /** Takes a crash that was seen outside the fuzzer, and is to be reported as it is. */
    void keep(ReportedCrash found) throws IOException {
        record(found.crash());
        settled.add(found.crash().id());
        confirmed.merge(found.crash().id(), found, (old, other) -> other.size() < old.size() ? other : old);
    }

    /** Takes a crash that was seen outside the fuzzer. */
    void confirmed(Crash crash, String origin) throws IOException, InterruptedException {
        if (has(crash) || confirmed.size() >= MAX_FINDINGS) {
            return;
        }
        boolean afresh = confirmed.size() < CONFIRMED_AFRESH;
        // First as it is, in case the time runs out while it is reduced.
        keep(ReportedCrash.of(crash, origin));
        Optional<ReportedCrash> reduced = known.contains(crash.id()) ? Optional.empty() : reduce(crash, origin, afresh);
        if (reduced.isPresent()) {
            confirmed.remove(crash.id());
            keep(reduced.get());
        }
    }

    /** Takes a crash from the fuzzer, whose instrumentation, or an earlier input, may have been the cause. */
    void suspected(Crash crash) throws IOException, InterruptedException {
        if (crash.origin() == Crash.Origin.NO_INPUT) {
            withoutInput.putIfAbsent(crash.id(), ReportedCrash.of(crash, ""));
        } else if (crash.kind() == Crash.Kind.HANG) {
            if (!has(crash)) {
                checkHang(crash);
            }
        } else if (has(crash)) {
            Deque<Crash> latest = alternatives.computeIfAbsent(crash.id(), id -> new ArrayDeque<>());
            latest.addFirst(crash);
            if (latest.size() > MAX_ALTERNATIVES) {
                latest.removeLast();
            }
        } else {
            record(crash);
            unconfirmed.putIfAbsent(crash.id(), ReportedCrash.of(crash, "not yet run alone"));
            Crash again = runAlone(crash, budget.hangLimit()).crash();
            if (again == null) {
                passesAlone(crash);
            } else {
                unconfirmed.remove(crash.id());
                confirmed(again.from(crash.origin()), "");
            }
        }
    }

    /** Reduction can stick at a local minimum, which another input with the same cause may get past. */
    void reduceAlternatives() throws IOException, InterruptedException {
        for (String id : List.copyOf(confirmed.keySet())) {
            for (Crash other : alternatives.getOrDefault(id, new ArrayDeque<>())) {
                boolean worthIt = requireNonNull(confirmed.get(id)).size() > 4 && reductionTimes.containsKey(id);
                Optional<Crash> smallest = worthIt ? shrink(other) : Optional.empty();
                if (smallest.isPresent()) {
                    keep(ReportedCrash.of(smallest.get(), reducedFrom(other)));
                }
            }
        }
    }

    /** The order in which they were found depends on the machine's speed, and the simplest is the one to read first. */
    List<ReportedCrash> findings() {
        Map<String, ReportedCrash> all = new LinkedHashMap<>(confirmed);
        if (!hasNewFinding()) {
            // Otherwise these may only follow from that one, and the check fails as it is.
            unconfirmed.forEach(all::putIfAbsent);
        }
        List<ReportedCrash> findings = new ArrayList<>(all.values());
        findings.sort(Comparator.comparingInt(ReportedCrash::size));
        withoutInput.values().stream()
                .filter(found -> !all.containsKey(found.crash().id()))
                .forEach(findings::add);
        return findings;
    }

    Duration slowestReduction() {
        return reductionTimes.values().stream().max(Comparator.naturalOrder()).orElse(Duration.ZERO);
    }

    /** One that is slow only under the fuzzer's instrumentation is dropped. */
    private void checkHang(Crash crash) throws IOException, InterruptedException {
        record(crash);
        // Once an input has proved merely slow in this place, being slow there says nothing.
        Duration limit = suspectedHangs.add(crash.id()) ? SHORT_HANG : budget.hangLimit();
        SingleInputRun.Answer alone = runAlone(crash, limit);
        Crash again = alone.crash();
        if (again == null) {
            boolean explained = !engine.isNative()
                    && alone.nanos() * MAX_SLOWDOWN >= budget.hangLimit().toNanos();
            if (!explained && crash.origin() != Crash.Origin.INPUT_CUT_SHORT) {
                passesAlone(crash);
            }
        } else if (again.kind() != Crash.Kind.HANG) {
            confirmed(again, "");
        } else {
            Optional<ReportedCrash> hang = reduce(again, "", confirmed.size() < CONFIRMED_AFRESH);
            if (hang.isPresent()) {
                settled.add(crash.id());
                keep(hang.get());
            }
        }
    }

    private SingleInputRun.Answer runAlone(Crash crash, Duration limit) throws IOException, InterruptedException {
        return engine.run(SingleInputRun.of(crash.input(), limit));
    }

    private void passesAlone(Crash crash) {
        String history = "which does not fail alone: earlier inputs, time or chance play a part";
        unconfirmed.put(crash.id(), ReportedCrash.of(crash, history));
    }

    private void record(Crash crash) throws IOException {
        Folders.writeAtomically(journal.resolve(crash.id()), context.secrets().mask(crash.input()));
    }

    /** The smallest input that fails the same way once more, else the crash itself if that does. */
    private Optional<ReportedCrash> reduce(Crash crash, String origin, boolean afresh)
            throws IOException, InterruptedException {
        context.display().progress("reducing " + crash.headline());
        Optional<Crash> smallest = shrink(crash).filter(small -> !Arrays.equals(small.input(), crash.input()));
        for (Crash candidate : smallest.map(small -> List.of(small, crash)).orElse(List.of(crash))) {
            if (afresh) {
                engine.reset();
            }
            Optional<Crash> again = runAlone(candidate, budget.hangLimit()).sameAs(crash);
            if (again.isPresent()) {
                String reduced = candidate.input().length < crash.input().length ? reducedFrom(crash) : "";
                return Optional.of(ReportedCrash.of(again.get(), (reduced + " " + origin).strip()));
            }
        }
        return Optional.empty();
    }

    private Optional<Crash> shrink(Crash crash) throws IOException, InterruptedException {
        boolean overflow = crash.kind() == Crash.Kind.STACK_OVERFLOW;
        if (overflow && (crash.input().length > budget.maxLength() || engine.isNative())) {
            // It is long for a reason, and its length is its margin.
            return Optional.empty();
        }
        boolean hang = crash.kind() == Crash.Kind.HANG;
        Duration limit = hang ? SHORT_HANG : budget.hangLimit().dividedBy(5);
        Duration spentOnAll = reductionTimes.values().stream().reduce(Duration.ZERO, Duration::plus);
        Duration time = budget.reduction(spentOnAll, context.deadline().left())
                .dividedBy(hang ? 2 : 1)
                .minus(reductionTimes.getOrDefault(crash.id(), Duration.ZERO));
        SingleInputRun.Stack stack = overflow ? SingleInputRun.Stack.LARGE : SingleInputRun.Stack.USUAL;
        boolean repair = crash.origin() == Crash.Origin.REPAIRED_INPUT;
        AtomicReference<Crash> smallest = new AtomicReference<>();
        long started = System.nanoTime();
        InputReducer.reduce(crash.input(), time, candidate -> {
            Optional<Crash> same = engine.run(new SingleInputRun(RepeatedInput.none(candidate), limit, stack, repair))
                    .sameAs(crash);
            same.ifPresent(smallest::set);
            return same.isPresent();
        });
        reductionTimes.merge(crash.id(), Duration.ofNanos(System.nanoTime() - started), Duration::plus);
        return Optional.ofNullable(smallest.get());
    }

    private static String reducedFrom(Crash crash) {
        return "reduced from " + Formats.count(crash.input().length);
    }
}
