package dev.assay.soak.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.assay.experiment.Doubt;
import dev.assay.experiment.Finding;
import dev.assay.experiment.Judgement;
import dev.assay.internal.settings.Settings;
import dev.assay.soak.internal.SoakObservation.Clue;
import dev.assay.soak.internal.SoakObservation.HeldBy;
import dev.assay.soak.internal.cycle.CycleCounts;
import dev.assay.soak.internal.cycle.CycleFailure;
import dev.assay.soak.internal.cycle.RequestFigures;
import dev.assay.soak.internal.trend.Metric;
import dev.assay.soak.internal.trend.MetricKind;
import dev.assay.soak.internal.trend.Timeline;
import dev.assay.soak.internal.watched.SubjectEvidence;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SoakJudgeTest {
    private static final Metric HEAP = Metric.of(MetricKind.HEAP);
    private static final Metric RESIDENT = Metric.of(MetricKind.RESIDENT_MEMORY);
    private static final Metric TICKETS = new Metric(MetricKind.OBJECTS, "a.Ticket");
    private static final Metric SEATS = new Metric(MetricKind.OBJECTS, "a.Seat");
    private static final Metric STRINGS = new Metric(MetricKind.OBJECTS, "java.lang.String");
    private static final String SOLD = "static a.Shop.SOLD, java.util.HashMap.table[], java.util.HashMap$Node.";

    private final Map<Metric, LongUnaryOperator> levels = new HashMap<>(Map.of(HEAP, cycle -> 1 << 20));
    private final Map<Metric, Clue> clues = new HashMap<>();
    private Settings settings = Settings.NONE;
    private SubjectEvidence evidence = SubjectEvidence.NONE;
    private CycleCounts counts = new CycleCounts(2_000, 0, 0, 0, 0);
    private Optional<CycleFailure> failure = Optional.empty();

    private Judgement judged() {
        long[] cycles = LongStream.rangeClosed(1, 25)
                .map(step -> step * counts.cycles() / 25)
                .distinct()
                .toArray();
        Map<Metric, long[]> values = new HashMap<>();
        levels.forEach((metric, level) ->
                values.put(metric, Arrays.stream(cycles).map(level).toArray()));
        return new SoakJudge(settings, GrowthFindings.of(settings), List.of())
                .judge(new SoakObservation(
                        new Timeline(cycles, values),
                        counts.cycles(),
                        counts,
                        failure,
                        Optional.empty(),
                        evidence,
                        clues,
                        RequestFigures.NONE));
    }

    private void leak(Metric metric, String path) {
        levels.put(metric, cycle -> cycle);
        levels.put(new Metric(MetricKind.BYTES, metric.name()), cycle -> 16 * cycle);
        clues.put(metric, new HeldBy(List.of(path.split(", "))));
    }

    private List<String> doubts() {
        return judged().doubts().stream().map(Doubt::reason).toList();
    }

    @Test
    void aLevelRunSaysWhatItWouldCatch() {
        Judgement judgement = judged();

        assertThat(judgement.findings()).isEmpty();
        assertThat(judgement.doubts()).isEmpty();
        assertThat(judgement.sensitivity().orElseThrow()).startsWith("one object retained every ");
    }

    @ParameterizedTest
    @CsvSource({
        "PROCESSES,     '',      processes,     child processes grow by 1 a cycle",
        "THREADS,       '',      threads,       threads grow by 1 a cycle",
        "DESCRIPTORS,   '',      descriptors,   descriptors grow by 1 a cycle",
        "UNCLOSED,      '',      unclosed,      descriptors left to the garbage collector grow by 1 a cycle",
        "CLASS_LOADERS, '',      class-loaders, class loaders grow by 1 a cycle",
        "GAUGE,         handles, gauge,         the gauge 'handles' grows by 1 a cycle"
    })
    void namesAResourceThatGrows(MetricKind metric, String name, String kind, String message) {
        levels.put(new Metric(metric, name), cycle -> cycle);

        assertThat(judged().findings())
                .extracting(Finding::kind, Finding::message)
                .containsExactly(tuple(kind, message));
    }

    @Test
    void aClassThatOnlyAnotherLeakHoldsIsListedWithIt() {
        leak(TICKETS, SOLD + "value");
        leak(SEATS, SOLD + "value, a.Ticket.seat");
        List<Finding> findings = judged().findings();

        assertThat(findings)
                .extracting(Finding::message)
                .containsExactly("a.Ticket grows by 1 object (16 bytes) a cycle");
        assertThat(findings.get(0).details()).containsOnlyKeys("path", "with");
        assertThat(findings.get(0).details().get("path")).endsWith("Node.value\n-> a.Ticket");
        assertThat(findings.get(0).details().get("with")).startsWith("a.Seat grows");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                SOLD + "key | 1",
                SOLD + "value, a.Ticket.name | 1",
                "static java.lang.ApplicationShutdownHooks.hooks | 1",
                "static a.Audit.LINES, java.util.ArrayList.elementData[] | 2"
            })
    void aClassOfTheJdkIsALeakOfItsOwnIfAnotherOfTheUsersFieldsHoldsIt(String path, int findings) {
        leak(TICKETS, SOLD + "value");
        leak(STRINGS, path);

        assertThat(judged().findings()).hasSize(findings);
    }

    @Test
    void harmlessGrowthIsANote() {
        leak(SEATS, "");
        clues.put(SEATS, new SoakObservation.Harmless());

        assertThat(judged().findings()).isEmpty();
        assertThat(judged().notes())
                .singleElement()
                .asString()
                .startsWith("a.Seat grew")
                .endsWith("is no leak");
    }

    @Test
    void growthBeforeAFailureIsOnlyADetailOfIt() {
        leak(TICKETS, SOLD + "value");
        failure = Optional.of(new CycleFailure("cycle", "", "cycle 2,001 failed", ""));

        assertThat(judged().findings())
                .singleElement()
                .satisfies(
                        finding -> assertThat(finding.details().get("so far")).startsWith("a.Ticket grows"));
    }

    @ParameterizedTest
    @CsvSource({"500, 0", "700, 1"})
    void residentMemoryHasABudget(long bytesPerCycle, int findings) {
        settings = settings.with(SoakGate.MAX_GROWTH, 1L << 20);
        levels.put(RESIDENT, cycle -> bytesPerCycle * cycle);

        assertThat(judged().findings())
                .hasSize(findings)
                .allMatch(finding -> finding.kind().equals("resident-memory"));
    }

    @Test
    void voidWhenTheBudgetIsLooserThanWhatItMustCatch() {
        settings = settings.with(SoakGate.MUST_CATCH, 1024L);
        levels.put(RESIDENT, levels.remove(HEAP));

        assertThat(judged().doubts())
                .singleElement()
                .extracting(Doubt::remedy)
                .asString()
                .contains("lower 'max-growth'");
    }

    @Test
    void neverClaimsToCatchALeakSmallerThanOneThatItPasses() {
        levels.remove(HEAP);
        levels.put(RESIDENT, cycle -> 40_000 * cycle);

        assertThat(judged().findings()).isEmpty();
        assertThat(judged().measures().get("smallest_leak_bytes_per_cycle").doubleValue())
                .isGreaterThan(40_000);
    }

    @Test
    void claimsNothingForWorkersThatWereReplaced() {
        evidence = new SubjectEvidence(List.of(), List.of(), true);
        assertThat(judged().sensitivity().orElseThrow()).endsWith("but not in the workers that were replaced");
        assertThat(judged().measures()).doesNotContainKey("smallest_leak_bytes_per_cycle");
        assertThat(doubts()).isEmpty();
        settings = settings.with(SoakGate.MUST_CATCH, 1L << 20);
        assertThat(doubts()).singleElement().asString().contains("'must-catch'");
    }

    @Test
    void voidWhenTheBudgetForMemoryCannotFire() {
        settings = settings.with(SoakGate.MAX_GROWTH, 1L << 50);
        assertThat(doubts()).containsExactly("'max-growth' cannot fire, since no process is watched");
        levels.put(RESIDENT, levels.remove(HEAP));
        assertThat(doubts()).singleElement().asString().contains("cannot fire, since this machine has");
    }

    @Test
    void namesALimitThatNoControlTries() {
        settings = settings.with(SoakGate.CYCLE_TIMEOUT, Duration.ofSeconds(1));
        assertThat(judged().untriedBudgets()).containsOnlyKeys("cycle-timeout");
    }

    @Test
    void voidWhenThereAreTooFewCyclesForATrend() {
        counts = new CycleCounts(3, 0, 0, 0, 0);

        assertThat(doubts()).containsExactly("3 cycles cannot show a trend");
    }

    @Test
    void voidWhenEveryCycleThrewAnAllowedError() {
        counts = new CycleCounts(2_000, 2_000, 0, 0, 0);

        assertThat(doubts()).containsExactly("every cycle threw an allowed error");
    }

    @Test
    void voidWhenNoFutureWasRegistered() {
        settings = settings.with(SoakGate.SETTLING, true);

        assertThat(doubts()).containsExactly("no cycle registered a future");
    }

    @Test
    void voidWhenThereIsNoProcessToWatch() {
        levels.clear();

        assertThat(doubts()).containsExactly("it watched no process");
    }
}
