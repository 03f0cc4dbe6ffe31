package dev.assay.bench.internal.compare;

import dev.assay.bench.internal.keys.BenchKeys;
import dev.assay.bench.internal.subject.BenchSubject;
import dev.assay.bench.internal.timing.SpinFault;
import dev.assay.experiment.Control;
import dev.assay.experiment.Fault;
import dev.assay.experiment.Judgement;
import dev.assay.internal.figures.FaultSize;
import dev.assay.internal.figures.MeasuringExperiment;
import dev.assay.internal.figures.SubjectFailed;
import dev.assay.internal.gate.CheckContext;
import dev.assay.internal.result.Exhibit;
import dev.assay.internal.settings.Settings;
import dev.assay.internal.statistics.RatioInterval;
import dev.assay.internal.text.Formats;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Compares the two sides, and then again with a spin that makes the candidate as slow as the check claims to catch. */
public final class ComparisonExperiment extends MeasuringExperiment<ComparisonObservation> {
    /** Quick subjects get this much at least, so that one disturbed moment is not all that is seen. */
    private static final Duration SETTLING = Duration.ofMillis(500);

    /** A slow run that comes only now and then takes this many pairs to show, if they fit in the time below. */
    private static final int PAIRS_TO_SETTLE = 20;

    private static final Duration LONGEST_SETTLING = Duration.ofSeconds(4);
    private static final int MAX_POINTS_SHOWN = 300;
    private static final int RECENT_PAIRS = 15;

    /** What the real run saw: the candidate over the baseline, and the baseline's nanoseconds. */
    private record Typical(double ratio, double baseline) {}

    private final CheckContext context;
    private final PairSource pairs;
    private final double limit;
    private final double injected;
    private final ComparisonJudge judge;

    public ComparisonExperiment(CheckContext context, BenchSubject baseline, BenchSubject candidate)
            throws IOException {
        Settings settings = context.settings();
        this.context = context;
        this.pairs = pairsOf(context, baseline, candidate);
        this.limit = settings.get(BenchKeys.MAX_SLOWDOWN);
        this.injected = BenchKeys.injectedNanos(settings);
        this.judge = new ComparisonJudge(
                limit, settings.find(BenchKeys.MUST_CATCH), pairs.kind().unit());
    }

    @Override
    protected ComparisonObservation measure() throws SubjectFailed, IOException, InterruptedException {
        context.display().progress("warming up");
        pairs.warmUp(context.settings().get(BenchKeys.WARM_UP));
        double sharpness = judge.mustCatch()
                .filter(wanted -> wanted >= limit * ComparisonObservation.FINEST_STEP)
                .orElse(limit * Math.max(1.05, limit * limit));
        PairSampler.Source source = soFar -> {
            context.display().progress(Formats.count(soFar.size(), pairs.kind().unit()) + " a side");
            return pairs.next(injected);
        };
        // A short timeout leaves a part of itself for the confirmation.
        Duration time = context.deadline().left().dividedBy(4).multipliedBy(3);
        ComparisonObservation seen = sampler(sharpness).sample(source, clock(time, SETTLING, PAIRS_TO_SETTLE));
        RatioInterval ratio = seen.ratio(limit);
        context.display()
                .exhibit(Exhibit.interval(
                        "Candidate over baseline", ratio.low(), ratio.estimate(), ratio.high(), limit));
        context.display().exhibit(chart(seen.all()));
        return seen;
    }

    @Override
    protected Judgement judgeFigures(ComparisonObservation seen) {
        Judgement judgement = judge.judge(seen);
        for (String note : pairs.notes()) {
            judgement = judgement.note(note);
        }
        return BenchKeys.comparesWithItself(context.settings())
                ? judgement.note(
                        "both sides are the same, so this shows only how noisy the machine is. To guard against a slowdown, use 'baseline-ref'.")
                : judgement;
    }

    @Override
    protected List<Control<Outcome<ComparisonObservation>>> controlsFor(ComparisonObservation real) {
        Typical typical = new Typical(real.typical().estimate(), TimedPair.typicalBaseline(real.all()));
        List<Double> targets = judge.slowdownsToPlant(real);
        List<SpinFault> spins =
                targets.stream().map(target -> spinTo(target, typical)).toList();
        SpinFault first = spins.get(0);
        Control<Outcome<ComparisonObservation>> control = Control.anyOf(
                        IntStream.range(0, spins.size())
                                .mapToObj(index -> plant(spins.get(index), targets.get(index), typical))
                                .toList(),
                        pairs.kind().remedy())
                .ofBudget(BenchKeys.MAX_SLOWDOWN.name())
                .unproven(first.unproven());
        return List.of(first.size().isComputed() ? control.computed() : control);
    }

    @Override
    public void close() throws IOException, InterruptedException {
        pairs.close();
    }

    private SpinFault spinTo(double target, Typical real) {
        return SpinFault.fitting(
                Math.max(target - real.ratio, target - limit) * real.baseline,
                real.ratio * real.baseline,
                // Two fresh pairs confirm what the others show.
                pairs.leastCalls() * (pairs.kind().least() + 2),
                context.deadline().left());
    }

    private Fault<Outcome<ComparisonObservation>> plant(SpinFault spin, double target, Typical real) {
        return fault(
                spin.description(),
                spin.size().site(),
                () -> {
                    pairs.prepareControl();
                    // Half of the time is left for a larger spin.
                    Duration time = context.deadline().left().dividedBy(2);
                    return sampler(target).sample(spinning(spin.size(), real), clock(time, SETTLING.dividedBy(2), 0));
                },
                Fault.ofKind(ComparisonJudge.SLOWDOWN));
    }

    /** The spin follows the baseline, which drifts as the machine gets busier or quieter. */
    private PairSampler.Source spinning(FaultSize size, Typical real) {
        return soFar -> {
            double drift = soFar.size() < RECENT_PAIRS
                    ? 1
                    : TimedPair.typicalBaseline(soFar.subList(soFar.size() - RECENT_PAIRS, soFar.size()))
                            / real.baseline;
            TimedPair pair = pairs.again(injected + size.planted() * drift);
            return pair.slowerBy(
                    size.remainder(real.ratio * pair.baseline(), pair.candidate()) * pair.baseline() / real.baseline);
        };
    }

    private PairSampler sampler(double sharpness) {
        return new PairSampler(limit, pairs.kind().least(), pairs.kind().earlyConfidence(), sharpness);
    }

    /** Starts the clock, for this time or the check's duration, whichever is less. */
    private Supplier<PairSampler.Phase> clock(Duration time, Duration settling, int pairsToSettle) {
        AtomicInteger taken = new AtomicInteger();
        long started = System.nanoTime();
        long allowed = Math.min(context.settings().get(BenchKeys.DURATION).toNanos(), time.toNanos());
        AtomicLong lastPair = new AtomicLong(started);
        return () -> {
            long now = System.nanoTime();
            long elapsed = now - started;
            // A pair that the timeout would cut short is not begun.
            if (context.deadline().left().toNanos() <= now - lastPair.getAndSet(now)) {
                return PairSampler.Phase.OVER;
            }
            if (elapsed >= allowed) {
                return PairSampler.Phase.LATE;
            }
            Duration wait = taken.incrementAndGet() < pairsToSettle ? LONGEST_SETTLING : settling;
            return elapsed < wait.toNanos() ? PairSampler.Phase.SETTLING : PairSampler.Phase.SAMPLING;
        };
    }

    private Exhibit chart(List<TimedPair> all) {
        int step = 1 + (all.size() - 1) / MAX_POINTS_SHOWN;
        List<List<Object>> rows = IntStream.iterate(0, index -> index < all.size(), index -> index + step)
                .mapToObj(index -> List.<Object>of(
                        index + 1,
                        all.get(index).baseline() / 1e6,
                        all.get(index).candidate() / 1e6))
                .toList();
        return Exhibit.chart("Time of a call", List.of(pairs.kind().unit(), "baseline, ms", "candidate, ms"), rows);
    }

    private static PairSource pairsOf(CheckContext context, BenchSubject baseline, BenchSubject candidate)
            throws IOException {
        if (baseline instanceof BenchSubject.Program before && candidate instanceof BenchSubject.Program after) {
            return context.settings().has(BenchKeys.FIGURE)
                    ? new FigurePairs(context, before, after)
                    : new CommandPairs(context, before, after);
        }
        return new ForkPairs(context, (BenchSubject.Code) baseline, (BenchSubject.Code) candidate);
    }
}
