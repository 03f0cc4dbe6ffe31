package dev.assay.soak.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.assay.internal.gate.CheckContext;
import dev.assay.soak.internal.cycle.CycleCounts;
import dev.assay.soak.internal.cycle.CycleSpan;
import dev.assay.soak.internal.trend.Metric;
import dev.assay.soak.internal.trend.MetricKind;
import dev.assay.soak.internal.trend.MetricValue;
import dev.assay.soak.internal.trend.Trend;
import dev.assay.soak.internal.watched.ResourceFootprint;
import dev.assay.soak.internal.watched.SoakTarget;
import dev.assay.soak.internal.watched.SubjectEvidence;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import testkit.FakeCheck;

/** Runs against a target whose samples are computed from the number of cycles. */
class SoakRunTest {
    private static final Metric SESSIONS = new Metric(MetricKind.OBJECTS, "a.Session");

    @TempDir
    Path temp;

    private static final class FakeTarget implements SoakTarget {
        private final Metric metric;
        private final LongUnaryOperator level;
        private final List<MetricKind> steady;
        private long cycles;

        FakeTarget(Metric metric, LongUnaryOperator level, MetricKind... steady) {
            this.steady = List.of(steady);
            this.metric = metric;
            this.level = level;
        }

        @Override
        public CycleCounts run(CycleSpan span) {
            cycles += Math.min(span.cycles(), 50);
            return new CycleCounts(cycles, 0, 0, 0, 0);
        }

        @Override
        public void settle() {}

        @Override
        public SubjectEvidence examine() {
            return SubjectEvidence.NONE;
        }

        @Override
        public List<MetricValue> sample() {
            return Stream.concat(
                            Stream.of(metric.at(level.applyAsLong(cycles))),
                            steady.stream().map(kind -> Metric.of(kind).at(1)))
                    .toList();
        }

        @Override
        public ResourceFootprint footprint() {
            return new ResourceFootprint(0, 0, 0, 0, 0, 0);
        }

        @Override
        public List<String> inventory(MetricKind kind) {
            return List.of("poller s3cr3t-42 1", "poller s3cr3t-42 2");
        }

        @Override
        public void dumpHeap(Path file) {
            assertThatCode(() -> Files.writeString(file, "not a heap dump")).doesNotThrowAnyException();
        }

        @Override
        public void close() {}
    }

    private FakeCheck check(String keys) {
        return new FakeCheck(new SoakGate(), "{class: A, classpath: ., " + keys + "}", temp);
    }

    private static SoakObservation observe(CheckContext context, FakeTarget target) throws Exception {
        context.deadline().restart();
        return new SoakRun(context, target, GrowthFindings.of(context.settings())).observe();
    }

    @ParameterizedTest
    @CsvSource({"0, 2000", "1500, 4000", "7000, 16000"})
    void theRunDoublesUntilACacheHasLevelledOff(long capacity, long cycles) throws Exception {
        try (FakeCheck check = check("cycles: 2000")) {
            FakeTarget cache =
                    new FakeTarget(new Metric(MetricKind.GAUGE, "cache"), cycle -> Math.min(cycle, capacity));
            SoakObservation seen = observe(check.context(), cache);

            assertThat(seen.counts().cycles()).isEqualTo(cycles);
            assertThat(seen.trends().isAllLevel()).isTrue();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "'',               0,     128000, false",
        "'',               1024,  256000, true",
        "'',               10240, 32000,  true",
        "must-catch: 8KiB, 0,     16000,  false",
        "cycles: 2000,     10240, 2000,   false"
    })
    void withNoLengthItGoesOnUntilResidentMemoryWouldShowALeak(String keys, long leak, long cycles, boolean found)
            throws Exception {
        try (FakeCheck check = new FakeCheck(new SoakGate(), "{cycle: 'true', " + keys + "}", temp)) {
            CheckContext context = check.context();
            SoakObservation seen =
                    observe(context, new FakeTarget(Metric.of(MetricKind.RESIDENT_MEMORY), cycle -> leak * cycle));
            assertThat(seen.counts().cycles()).isEqualTo(cycles);
            assertThat(GrowthFindings.of(context.settings()).findings(seen, seen.trends()))
                    .hasSize(found ? 1 : 0);
        }
    }

    @ParameterizedTest
    @CsvSource({"0, 0", "1024, 1", "10240, 1"})
    void aHeapThatGrowsToItsSizeHidesNoLeak(long leak, int findings) throws Exception {
        try (FakeCheck check = new FakeCheck(new SoakGate(), "{cycle: 'true'}", temp)) {
            CheckContext context = check.context();
            LongUnaryOperator resident = cycle -> leak * cycle + Math.min(cycle, 8_000) * 16_000;
            SoakObservation seen = observe(context, new FakeTarget(Metric.of(MetricKind.RESIDENT_MEMORY), resident));
            assertThat(GrowthFindings.of(context.settings()).findings(seen, seen.trends()))
                    .hasSize(findings);
        }
    }

    @ParameterizedTest
    @CsvSource({"0, 8000, 0", "2048, 128000, 1", "32768, 8000, 1"})
    void aJvmWithTheAgentGoesOnWhileItsProcessGrows(long leak, long cycles, int findings) throws Exception {
        try (FakeCheck check = new FakeCheck(new SoakGate(), "{cycle: 'true'}", temp)) {
            LongUnaryOperator resident = cycle -> leak * cycle + Math.min(cycle, 4_000) * 8_000;
            SoakObservation seen = observe(
                    check.context(),
                    new FakeTarget(
                            Metric.of(MetricKind.RESIDENT_MEMORY),
                            resident,
                            MetricKind.HEAP,
                            MetricKind.DIRECT_MEMORY));
            assertThat(seen.counts().cycles()).isEqualTo(cycles);
            assertThat(GrowthFindings.of(check.context().settings()).findings(seen, seen.trends()))
                    .hasSize(findings);
        }
    }

    @Test
    void endsAtItsTimeout() throws Exception {
        try (FakeCheck check = check("cycles: 1000000000000, timeout: 20ms")) {
            SoakObservation seen = observe(check.context(), new FakeTarget(SESSIONS, cycle -> 0));

            assertThat(seen.cutShort().orElseThrow().reason()).startsWith("it ran out of time");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aDumpWithNoPathIsKeptOnlyIfTheUserAsks(boolean asked) throws Exception {
        try (FakeCheck check = check("heap-dump: " + asked)) {
            CheckContext context = check.context();
            Map<Metric, SoakObservation.Clue> clues = inspect(context, SESSIONS);

            assertThat(Files.exists(context.workspace().logs().path().resolve("heap.hprof")))
                    .isEqualTo(asked);
            assertThat(clues.get(SESSIONS).toString().contains("Set 'heap-dump: true'"))
                    .isEqualTo(!asked);
        }
    }

    @Test
    void aSecretInTheNameOfAThreadIsMaskedBeforeItsDigitsAreReplaced() throws Exception {
        try (FakeCheck check = check("env: {API_TOKEN: s3cr3t-42}")) {
            assertThat(inspect(check.context(), Metric.of(MetricKind.THREADS)).values())
                    .containsExactly(new SoakObservation.Remark("mostly", "poller *** # (2)"));
        }
    }

    private static Map<Metric, SoakObservation.Clue> inspect(CheckContext context, Metric growing) throws Exception {
        return new LeakCauseFinder(context, new FakeTarget(growing, cycle -> cycle))
                .inspect(List.of(new Trend(growing, Trend.Course.GROWING, 1, 0.01)), 2_000, () -> false);
    }
}
