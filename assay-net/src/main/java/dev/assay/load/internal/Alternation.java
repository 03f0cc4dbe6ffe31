package dev.assay.load.internal;

import static java.util.Objects.requireNonNull;

import dev.assay.internal.settings.Settings;
import dev.assay.load.internal.drive.Stint;
import dev.assay.load.internal.judge.Compared;
import dev.assay.load.internal.judge.Comparison;
import dev.assay.load.internal.seen.Observation;
import dev.assay.load.internal.seen.Step;
import dev.assay.load.internal.seen.Window;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Loads two services in short windows, in the order ABBA, so that what disturbs the machine falls on both. */
final class Alternation {
    /** An undecided comparison goes on for up to this many times its duration. */
    static final int MAX_ROUNDS = 3;

    private static final int FEWEST_PAIRS = 10;
    private static final int MOST_PAIRS = 200;
    private static final double WINDOW_SECONDS = 0.2;
    private static final int REQUESTS_A_WINDOW = 20;

    interface Side {
        Step run(Stint stint) throws InterruptedException;
    }

    private final Settings settings;
    private final Side baseline;
    private final Side candidate;
    private final List<Window> old = new ArrayList<>();
    private final List<Step> current = new ArrayList<>();
    private final List<Observation.Pair> pairs = new ArrayList<>();

    Alternation(Settings settings, Side baseline, Side candidate) {
        this.settings = settings;
        this.baseline = baseline;
        this.candidate = candidate;
    }

    /** Gives each service the whole of the stint, in slices. */
    Observation run(Stint whole) throws InterruptedException {
        double slice = Math.max(
                WINDOW_SECONDS,
                whole.rates().isEmpty() ? 0 : REQUESTS_A_WINDOW / whole.rates().get(0));
        int count =
                (int) Math.max(FEWEST_PAIRS, Math.min(MOST_PAIRS, whole.length().toMillis() / 1e3 / slice));
        Stint stint = Stint.of(whole.rates(), whole.length().dividedBy(count));
        for (int round = 1; ; round++) {
            boolean answered = true;
            for (int pair = 0; pair < count && answered; pair++) {
                answered = pair(stint);
            }
            Observation seen = observation();
            if (!answered
                    || round == MAX_ROUNDS
                    || !new Comparison(settings, requireNonNull(seen.baseline())).isOpen()) {
                return seen;
            }
        }
    }

    /** False if a service answered nothing, when more windows would only wait out more timeouts. */
    private boolean pair(Stint stint) throws InterruptedException {
        boolean baselineFirst = pairs.size() % 2 == 0;
        Step first = (baselineFirst ? baseline : candidate).run(stint);
        Step second = (baselineFirst ? candidate : baseline).run(stint);
        Window before = (baselineFirst ? first : second).window();
        Step after = baselineFirst ? second : first;
        old.add(before);
        current.add(after);
        Compared compared = Compared.in(settings, before.isPaced());
        pairs.add(new Observation.Pair(compared.of(before), compared.of(after.window())));
        return before.throughput() > 0 && after.window().throughput() > 0;
    }

    private Observation observation() {
        List<Step.Use> uses =
                current.stream().flatMap(step -> Stream.ofNullable(step.use())).toList();
        Step.Use use = uses.isEmpty()
                ? null
                : new Step.Use(
                        uses.stream().mapToDouble(Step.Use::cpu).average().orElseThrow(),
                        uses.stream().mapToLong(Step.Use::residentBytes).max().orElseThrow());
        return new Observation(
                Observation.Course.SINGLE,
                List.of(new Step(
                        Window.inTurn(current.stream().map(Step::window).toList()), use)),
                null,
                new Observation.Baseline(Window.inTurn(old), List.copyOf(pairs)));
    }
}
