package dev.assay.soak.internal;

import dev.assay.internal.keys.Profile;
import dev.assay.internal.settings.Settings;
import dev.assay.soak.internal.cycle.CycleSpan;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * How long a run is, and how often it is sampled. The samples are few however long it is, so Assay's memory is flat.
 *
 * @param sampled what follows the warm-up
 * @param cyclesForMemory how many a run that was given no length goes on to, while resident memory may hide a leak
 * @param doublings how often overtime may double the cycles
 */
record SoakPlan(
        CycleSpan warmUp,
        CycleSpan sampled,
        int samples,
        long cyclesForMemory,
        int doublings,
        Optional<Duration> overtime) {
    private static final CycleSpan QUICK = new CycleSpan(2_000, Duration.ofSeconds(10));
    private static final Duration LONG = Duration.ofHours(1);
    private static final long MOST_WARM_UP = 200;
    private static final Duration LEAST_OVERTIME = Duration.ofSeconds(5);
    private static final Duration MOST_OVERTIME = Duration.ofMinutes(1);

    /** In bytes a cycle. */
    static final long LEAK_TO_SEE = 1 << 10;

    /** The first tenth of a run does not count, and a leak first fills what room the heap has to spare. */
    private static final double MARGIN = 1.25;

    static SoakPlan of(Settings settings, Profile profile) {
        Optional<Duration> duration = duration(settings, profile);
        CycleSpan whole = duration.map(CycleSpan::of)
                .or(() -> settings.find(SoakGate.CYCLES).map(CycleSpan::of))
                .orElse(QUICK);
        CycleSpan tenth = whole.times(0.1);
        CycleSpan warmUp = settings.find(SoakGate.WARM_UP)
                .map(CycleSpan::of)
                .orElse(new CycleSpan(Math.min(MOST_WARM_UP, tenth.cycles()), tenth.time()));
        long spent = settings.has(SoakGate.CYCLES) ? warmUp.cycles() : MOST_WARM_UP;
        boolean lengthy = duration.filter(time -> time.toMinutes() >= 1).isPresent();
        double cyclesForMemory = duration.isPresent() || settings.has(SoakGate.CYCLES)
                ? 0
                : MARGIN
                        * settings.get(SoakGate.MAX_GROWTH)
                        / settings.find(SoakGate.MUST_CATCH).orElse(LEAK_TO_SEE);
        return new SoakPlan(
                warmUp,
                whole.less(spent, Duration.ZERO),
                lengthy ? 96 : 24,
                (long) cyclesForMemory,
                SoakGate.isOfService(settings) ? 3 : 6,
                settings.find(SoakGate.OVERTIME));
    }

    static Optional<Duration> duration(Settings settings, Profile profile) {
        return settings.find(SoakGate.DURATION)
                .or(() -> Optional.of(LONG).filter(time -> profile == Profile.LONG && !settings.has(SoakGate.CYCLES)));
    }

    Duration overtimeAfter(Duration run) {
        return overtime.orElse(Collections.max(List.of(LEAST_OVERTIME, Collections.min(List.of(run, MOST_OVERTIME)))));
    }
}
