package dev.assay.internal.fuzzing;

import static dev.assay.internal.fuzzing.Crash.Kind.EXCEPTION;
import static dev.assay.internal.fuzzing.Crash.Kind.HANG;
import static dev.assay.internal.fuzzing.Crash.Kind.STACK_OVERFLOW;
import static dev.assay.internal.fuzzing.FakeEngine.crash;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.contentOf;

import dev.assay.experiment.Doubt;
import dev.assay.experiment.Experiment;
import dev.assay.experiment.Inconclusive;
import dev.assay.internal.files.Caches;
import dev.assay.internal.files.Folders;
import dev.assay.internal.gate.CheckContext;
import dev.assay.internal.gate.Gate;
import dev.assay.internal.secrets.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import testkit.FakeCheck;

class FuzzCampaignTest {
    private static final Duration HANG_LIMIT = Duration.ofSeconds(5);

    @TempDir
    Path project;

    private final FakeEngine engine = new FakeEngine();
    private String keys = "";
    private int depthLimit;
    private int workers = 1;

    private static final class AnyGate implements Gate {
        @Override
        public Description describe() {
            return new Description("any", "", "", List.of());
        }

        @Override
        public Experiment<?> experiment(CheckContext context) {
            throw new UnsupportedOperationException();
        }
    }

    private FuzzObservation run(long runs, String... saved) throws Exception {
        List<Path> files = new ArrayList<>();
        for (String input : saved) {
            files.add(Files.writeString(project.resolve("saved-" + files.size()), input));
        }
        FuzzBudget budget =
                new FuzzBudget(OptionalLong.of(runs), true, Optional.empty(), 8, 8, HANG_LIMIT, depthLimit, workers);
        try (FakeCheck check = new FakeCheck(new AnyGate(), keys, project)) {
            return new FuzzCampaign(check.context(), engine, budget).run(files, List.of());
        }
    }

    private static List<String> shown(FuzzObservation seen) {
        return seen.defects().stream()
                .map(crash -> crash.finding(new Secrets()))
                .map(finding -> finding.details().getOrDefault("input", finding.message()))
                .toList();
    }

    private void failsOn(String word) {
        engine.target = (input, run) -> input.contains(word) ? crash(EXCEPTION, word, input) : null;
    }

    @Test
    void aSavedInputIsReplayedWholeHoweverLongAndThenReduced() throws Exception {
        failsOn("LOAD");

        FuzzObservation seen = run(0, "", "fine", "a".repeat(50_000) + "LOAD");

        assertThat(seen.executions()).isEqualTo(3);
        assertThat(shown(seen)).containsExactly("\"LOAD\"  (4 bytes, reduced from 50,004 in saved-2)");
    }

    @Test
    void inputsWithOneCauseAreOneFindingAndTheSmallestComesFirst() throws Exception {
        engine.target = (input, run) -> input.contains("ab")
                ? crash(EXCEPTION, "deep", input)
                : input.contains("!") ? crash(EXCEPTION, "shallow", input) : null;
        engine.suspects.addAll(List.of(
                crash(EXCEPTION, "deep", "xab"), crash(EXCEPTION, "deep", "abxx"), crash(EXCEPTION, "shallow", "!")));

        assertThat(shown(run(100))).containsExactly("\"!\"  (1 byte)", "\"ab\"  (2 bytes, reduced from 3)");
    }

    @ParameterizedTest
    @EnumSource(Crash.Kind.class)
    void aFailureThatDoesNotRepeatAloneIsReportedEvenBesideAKnownOne(Crash.Kind kind) throws Exception {
        failsOn("!");
        keys = "known: {'" + crash(EXCEPTION, "!", "").id() + "': reported}";
        engine.suspects.add(crash(kind, "stateful", "xyz"));

        assertThat(shown(run(100, "!"))).hasSize(2).last().asString().contains("does not fail alone");
    }

    @Test
    void anInputThatWasCutShortOrSlowedByInstrumentationIsNoHang() throws Exception {
        engine.suspects.add(crash(HANG, "last", "a").from(Crash.Origin.INPUT_CUT_SHORT));
        assertThat(run(100).defects()).isEmpty();

        engine.suspects.add(crash(HANG, "tight loop", "b"));
        engine.nanos = Duration.ofMillis(40).toNanos();
        assertThat(run(100).defects()).isEmpty();
    }

    @Test
    void aSlowInputHidesNoHangInTheSamePlace() throws Exception {
        engine.target = (input, run) ->
                input.contains("h") || (input.contains("s") && run.limit().toSeconds() == 0)
                        ? crash(HANG, "parse", input)
                        : null;
        engine.suspects.addAll(List.of(crash(HANG, "parse", "s"), crash(HANG, "parse", "hh")));

        assertThat(shown(run(100))).containsExactly("\"h\"  (1 byte, reduced from 2)");
    }

    @Test
    void theFuzzerSkipsHangsInAPlaceOnlyOnceOneIsAFinding() throws Exception {
        engine.nanos = Duration.ofMillis(40).toNanos();
        engine.target = (input, run) -> input.contains("h") ? crash(HANG, "parse", input) : null;
        engine.suspects.addAll(Collections.nCopies(50, crash(HANG, "parse", "slow")));
        engine.suspects.add(crash(HANG, "parse", "h"));

        assertThat(shown(run(100))).containsExactly("\"h\"  (1 byte)");
        assertThat(engine.skipped).containsExactly("parse");
    }

    @Test
    void aSecretThatTheFuzzerLearnsStaysOutOfTheCache() throws Exception {
        keys = "env: {API_TOKEN: hunter2}";
        workers = 2;
        engine.learnt.addAll(List.of("plain", "is hunter2 right"));
        engine.suspects.add(crash(EXCEPTION, "!", "!hunter2"));
        engine.target = (input, run) -> {
            throw new Inconclusive("cut short, which leaves the journal", "");
        };
        run(100);
        assertThat(cached()).containsExactly("!***");

        engine.suspects.clear();
        failsOn("nothing");
        run(100);
        assertThat(cached()).containsExactly("plain");
    }

    private List<String> cached() throws IOException {
        return Folders.files(Caches.home(project)).stream()
                .map(file -> contentOf(file.toFile()))
                .toList();
    }

    @Test
    void aFindingOutlivesACampaignThatIsCutShortAndSoDoesItsJournal() throws Exception {
        engine.target = (input, run) -> {
            if (input.equals("!!")) {
                return crash(EXCEPTION, "!", input);
            }
            throw new Inconclusive("cut short", "");
        };
        assertThatThrownBy(() -> run(0, "other")).isInstanceOf(Inconclusive.class);
        assertThat(shown(run(0, "!!"))).containsExactly("\"!!\"  (2 bytes, in saved-0)");

        failsOn("!");
        assertThat(shown(run(0))).singleElement().asString().contains("a campaign that was cut short");
        assertThat(run(0).executions()).isZero();
    }

    @Test
    void aFailedTearDownIsAFindingWithNoInputAndASearchLeavesItToTheFuzzer() throws Exception {
        engine.atTheEnd = Optional.of(crash(EXCEPTION, "leak", "").from(Crash.Origin.NO_INPUT));

        assertThat(shown(run(0, "a"))).containsExactly("leak, with no one input to blame");
        run(100, "a");
        assertThat(engine.tearDowns).containsExactly(true, false);
    }

    @Test
    void voidWhenTheRunsDidNotAllHappen() throws Exception {
        assertThat(run(500).doubts())
                .extracting(Doubt::reason)
                .containsExactly("only 100 of 500 runs fit in the timeout");
    }

    @Test
    void theDefaultRunsMayStayUndoneOnlyIfTheyHadTheirTime() {
        FuzzBudget budget = new FuzzBudget(OptionalLong.of(500), false, Optional.empty(), 8, 8, HANG_LIMIT, 0, 1);
        assertThat(budget.searchTime()).contains(Duration.ofMinutes(1));
        assertThat(budget.mayEndAfter(58)).isTrue();
        assertThat(budget.mayEndAfter(12)).isFalse();
    }

    @Test
    void anOverflowIsSavedWithAMarginAndShownAsARecipe() throws Exception {
        depthLimit = 16 << 10;
        engine.target = (input, run) -> input.contains("(".repeat(1_024)) ? crash(STACK_OVERFLOW, "nest", input) : null;

        FuzzObservation seen = run(100, "(");

        assertThat(shown(seen))
                .singleElement()
                .asString()
                .startsWith("\"(\" x ")
                .contains("overflows from about");
        assertThat(seen.defects().get(0).size()).isBetween(8 * 1_024, 10 * 1_024);
    }

    @Test
    void theMarginStaysWithinTheLimit() throws Exception {
        depthLimit = 2_000;
        engine.target = (input, run) -> input.contains("(".repeat(1_024)) ? crash(STACK_OVERFLOW, "nest", input) : null;

        assertThat(run(100, "(").defects().get(0).size()).isEqualTo(2_000);
    }

    @Test
    void aCampaignRunsWhereItsCacheCannotBeWritten() throws Exception {
        Files.writeString(project.resolve("target"), "in the way");
        workers = 2;
        failsOn("!");
        engine.suspects.add(crash(EXCEPTION, "!", "!"));

        assertThat(run(100).defects()).hasSize(1);
    }
}
