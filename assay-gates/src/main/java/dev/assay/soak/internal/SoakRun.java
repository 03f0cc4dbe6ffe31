package dev.assay.soak.internal;

import dev.assay.experiment.Doubt;
import dev.assay.internal.gate.CheckContext;
import dev.assay.internal.text.Formats;
import dev.assay.soak.internal.cycle.CycleCounts;
import dev.assay.soak.internal.cycle.CycleFailedException;
import dev.assay.soak.internal.cycle.CycleFailure;
import dev.assay.soak.internal.cycle.CycleSpan;
import dev.assay.soak.internal.cycle.RequestCycle;
import dev.assay.soak.internal.cycle.RequestFigures;
import dev.assay.soak.internal.trend.Metric;
import dev.assay.soak.internal.trend.MetricKind;
import dev.assay.soak.internal.trend.ResidentGrowth;
import dev.assay.soak.internal.trend.RunTrends;
import dev.assay.soak.internal.trend.Timeline;
import dev.assay.soak.internal.trend.Trend;
import dev.assay.soak.internal.watched.SoakTarget;
import dev.assay.soak.internal.watched.SubjectEvidence;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The real run: warm-up, the planned cycles, and overtime for as long as a leak and a cache could both explain it. */
final class SoakRun {
    static final int SAMPLES_PER_DOUBLING = 12;

    /** In these, only the cycles count against overtime, so that slow sampling on a busy machine changes no verdict. */
    private static final int SURE_DOUBLINGS = 3;

    /** Time for work in the background to finish, before growth is held against the subject. */
    private static final Duration REST = Duration.ofMillis(300);

    private final CheckContext context;
    private final SoakTarget target;
    private final SoakPlan plan;
    private final GrowthFindings growth;
    private final SampleRecorder recorder;
    private final LeakCauseFinder inspector;
    private long plannedCycles;

    SoakRun(CheckContext context, SoakTarget target, GrowthFindings growth) throws IOException {
        this.context = context;
        this.target = target;
        this.plan = SoakPlan.of(context.settings(), context.options().profile());
        this.growth = growth;
        this.recorder = new SampleRecorder(context, target, CycleCounts.NONE, 0);
        this.inspector = new LeakCauseFinder(context, target);
    }

    SoakObservation observe() throws IOException, InterruptedException {
        Optional<CycleFailure> failure = Optional.empty();
        Optional<Doubt> cutShort = Optional.empty();
        SubjectEvidence evidence = SubjectEvidence.NONE;
        Map<Metric, SoakObservation.Clue> found = Map.of();
        try {
            cutShort = soak();
            // The timeline is read afterwards, or a dump of this JVM would show its names as a gain.
            found = inspector.inspect(growing(), recorder.counts().cycles(), this::doubleUnsampled);
            if (cutShort.isEmpty()) {
                evidence = target.examine();
            }
        } catch (CycleFailedException e) {
            failure = Optional.of(e.failure());
        }
        long cycles = recorder.counts().cycles();
        return new SoakObservation(
                recorder.timeline(),
                plannedCycles > 0 ? plannedCycles : cycles,
                recorder.counts(),
                failure,
                cutShort,
                evidence,
                found,
                target.requests().map(RequestCycle::figures).orElse(RequestFigures.NONE));
    }

    Duration cycling() {
        return recorder.cycling();
    }

    /** Gives the reason if it had to stop early. */
    private Optional<Doubt> soak() throws CycleFailedException, IOException, InterruptedException {
        if (!recorder.run(plan.warmUp())) {
            return Optional.of(stopEarly());
        }
        target.requests().ifPresent(RequestCycle::endWarmUp);
        recorder.sample();
        recorder.guard();
        if (!recorder.record(plan.sampled(), plan.samples(), context.deadline().left())) {
            return Optional.of(stopEarly());
        }
        long end = System.nanoTime() + context.deadline().left().toNanos() / 2;
        long wanted = needsMoreForMemory() ? plan.cyclesForMemory() : 0;
        boolean open;
        do {
            goOn(wanted, end);
            plannedCycles = recorder.counts().cycles();
            target.settle();
            // Growth that overtime puts down to warm-up may still have a small leak in it.
            open = overtime();
        } while (!open && plannedCycles < wanted && memoryMayLeak() && System.nanoTime() - end < 0);
        if (open) {
            rest();
            secondLook();
        }
        return Optional.empty();
    }

    /** Resident memory has a budget, so a small leak shows only in many cycles. */
    private boolean needsMoreForMemory() throws CycleFailedException, IOException, InterruptedException {
        Timeline timeline = recorder.timeline();
        return recorder.counts().cycles() < plan.cyclesForMemory()
                && timeline.has(MetricKind.RESIDENT_MEMORY)
                && memoryMayLeak()
                && target.examine().doubts().isEmpty();
    }

    /** A JVM's heap shows most leaks sooner. One with the agent is also watched for as long as its process grows. */
    private boolean memoryMayLeak() throws IOException {
        Timeline timeline = recorder.timeline();
        return !timeline.has(MetricKind.HEAP)
                || (timeline.has(MetricKind.DIRECT_MEMORY)
                        && ResidentGrowth.latestPace(timeline) >= SoakPlan.LEAK_TO_SEE);
    }

    /** Doubles the run until it has this many cycles, or something grows, or the clock reaches the end. */
    private void goOn(long wanted, long end) throws CycleFailedException, IOException, InterruptedException {
        for (long cycles = recorder.counts().cycles();
                cycles < wanted;
                cycles = recorder.counts().cycles()) {
            CycleSpan more = CycleSpan.of(Math.min(cycles, wanted - cycles));
            if (!memoryMayLeak()
                    || growth.outlook(recorder.timeline(), cycles).resourceGrows()
                    || !recorder.record(more, SAMPLES_PER_DOUBLING, Duration.ofNanos(end - System.nanoTime()))) {
                return;
            }
        }
    }

    private List<Trend> growing() throws IOException {
        return new RunTrends(recorder.timeline()).on(Trend.Course.GROWING);
    }

    private void rest() throws CycleFailedException, IOException, InterruptedException {
        Thread.sleep(REST.toMillis());
        recorder.sample();
    }

    /** It takes two dumps, well apart, to see what holds a gain. Growth that showed late has not had them. */
    private void secondLook() throws CycleFailedException, IOException, InterruptedException {
        long cycles = recorder.counts().cycles();
        Duration allowed = plan.overtimeAfter(recorder.cycling());
        if (!allowed.isZero()
                && recorder.runaway().isEmpty()
                && inspector.cyclesSinceMark(cycles) < cycles / 4
                && growth.outlook(recorder.timeline(), plannedCycles).classGrows()) {
            inspector.markHeap(cycles);
            recorder.record(CycleSpan.of(cycles / 2), SAMPLES_PER_DOUBLING / 2, allowed);
            rest();
        }
    }

    /** The trends are already judged, so only a heap dump follows these cycles. They may be slower than the others. */
    private boolean doubleUnsampled() throws CycleFailedException, InterruptedException {
        long cycles = recorder.counts().cycles();
        CycleSpan more = new CycleSpan(
                        cycles, plan.overtimeAfter(recorder.cycling().multipliedBy(2)))
                .within(context.deadline().left().dividedBy(2));
        if (more.isOver() || recorder.runaway().isPresent() || !recorder.run(more)) {
            return false;
        }
        Thread.sleep(REST.toMillis());
        return recorder.counts().cycles() >= 2 * cycles;
    }

    /** A leak that is this fast can fall between two samples of the plan, so it gets a few of its own. */
    private Doubt stopEarly() throws CycleFailedException, IOException, InterruptedException {
        Optional<String> runaway = recorder.runaway();
        if (runaway.isEmpty()) {
            return new Doubt(
                    "it ran out of time after "
                            + Formats.count(recorder.counts().cycles(), "cycle"),
                    "Raise 'timeout', or lower 'cycles' or 'duration'.");
        }
        long cycles = Math.max(SAMPLES_PER_DOUBLING, recorder.counts().cycles() / 2);
        recorder.record(
                CycleSpan.of(cycles), SAMPLES_PER_DOUBLING, context.deadline().left());
        return new Doubt(
                "it was stopped early, having gained " + runaway.get(),
                "If that is a pool or a cache, set 'warm-up' to the cycles that fill it.");
    }

    /** Gives whether something is still open at its end. */
    private boolean overtime() throws CycleFailedException, IOException, InterruptedException {
        Duration allowed = plan.overtimeAfter(recorder.cycling());
        Duration stopAt = recorder.cycling().plus(allowed);
        long deadline = System.nanoTime() + allowed.toNanos();
        boolean ofService = SoakGate.isOfService(context.settings());
        for (int doubling = 0; doubling < plan.doublings(); doubling++) {
            GrowthFindings.Outlook outlook = growth.outlook(recorder.timeline(), plannedCycles);
            if (!outlook.open()) {
                return false;
            }
            boolean late = doubling >= SURE_DOUBLINGS && System.nanoTime() - deadline > 0;
            if (allowed.isZero() || late || (ofService && doubling > 0 && outlook.resourceGrows())) {
                break;
            }
            if (outlook.classGrows()) {
                inspector.markHeap(recorder.counts().cycles());
            }
            // Samples further apart would let the young generation of a service's JVM touch more memory.
            int samples = ofService && doubling == 0 ? plan.samples() : SAMPLES_PER_DOUBLING;
            if (!recorder.record(CycleSpan.of(recorder.counts().cycles()), samples, stopAt.minus(recorder.cycling()))) {
                break;
            }
        }
        return true;
    }
}
