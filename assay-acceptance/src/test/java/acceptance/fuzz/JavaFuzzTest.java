package acceptance.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import acceptance.doors.InProject;
import acceptance.doors.Project;
import acceptance.doors.Run;
import dev.assay.internal.files.Caches;
import dev.assay.internal.files.Folders;
import dev.assay.internal.result.Exhibit;
import dev.assay.internal.result.Result;
import dev.assay.internal.result.SavedFinding;
import example.fuzz.Frames;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JavaFuzzTest extends InProject {

    private Run fuzz(String method, String keys, String... flags) {
        return project.check(
                "gate: fuzz\nclass: example.fuzz.Targets\nclasspath: " + Project.SUBJECTS + "\nmethod: " + method + "\n"
                        + keys,
                flags);
    }

    private static byte[] input(Run run, SavedFinding finding) throws IOException {
        return Files.readAllBytes(run.folder().resolve(finding.input()));
    }

    @Test
    @Tag("slow")
    void aSoundTargetPassesAndLeavesItsCorpusUntouched() throws IOException {
        Path seed = project.write("corpus/valid", Frames.encode(new byte[] {1, 2}));
        Result result = fuzz("fuzzerTestOneInput", "corpus: corpus\nruns: 3000").passed();
        assertThat(result.summary()).contains("Frames.decode").endsWith("proof: subject");
        assertThat(result.measures().get("executions").longValue()).isGreaterThan(3000);
        assertThat(result.exhibits())
                .extracting(Exhibit::title)
                .contains("Coverage", "Line coverage by class")
                .doesNotContain("Where the search stopped");
        assertThat(result.measures().get("line_coverage").doubleValue()).isStrictlyBetween(0.0, 0.5);
        assertThat(Folders.files(project.path("corpus"))).containsExactly(seed);
        assertThat(project.path("findings")).doesNotExist();
    }

    @Test
    @Tag("slow")
    void aFindingIsReducedReplayedKeptAndThenKnown() throws IOException {
        String keys = "allowing: example.fuzz.Frames$Malformed\ndepth: false\n";
        Run run = fuzz("trusting", keys);
        SavedFinding finding = run.failed().findings().get(0);
        assertThat(finding.message())
                .matches("ArrayIndexOutOfBoundsException at Frames.java:\\d+, from a 2-byte input");
        assertThat(input(run, finding)).startsWith('F');

        String saved = finding.rerun().substring("assay replay ".length());
        assertThat(project.exactly("keep", "it").output()).contains("kept findings/it/" + finding.id());
        assertThat(project.exactly("keep", "it").output()).contains("nothing new");
        assertThat(project.assay("replay", saved).failed().findings().get(0).id())
                .isEqualTo(finding.id());
        project.assay("replay", saved, "--set", "it:method=fuzzerTestOneInput").passed();
        project.assay("replay", "findings/it/" + finding.id()).failed();

        Result known = fuzz("trusting", keys + "runs: 0\nknown: {'" + finding.id() + "': reported upstream}")
                .passed();
        assertThat(known.findings()).extracting(SavedFinding::known).containsExactly("reported upstream");
    }

    @Test
    void aReplayOfASoundTargetPasses() {
        project.write("corpus/valid", Frames.encode(new byte[] {1, 2}));

        Result result = fuzz("fuzzerTestOneInput", "corpus: corpus\nruns: 0").passed();
        assertThat(result.summary()).startsWith("1 input replayed");
        assertThat(result.exhibits())
                .filteredOn(exhibit -> exhibit.title().equals("Where the search stopped"))
                .singleElement()
                .satisfies(stops -> assertThat(stops.rows()).hasSize(3));
    }

    @Test
    void anExceptionThatEndsAnotherThreadIsReplayedAndReduced() {
        project.write("corpus/a", "LOAD it");

        SavedFinding finding = fuzz("inBackground", "corpus: corpus\nruns: 0")
                .failed()
                .findings()
                .get(0);

        assertThat(finding.message()).startsWith("IllegalStateException at Machine.java");
        assertThat(finding.details().get("trace")).startsWith("an exception ended another thread");
    }

    @Test
    @Tag("slow")
    void theFuzzerFindsTheInputThatEndsAnotherThread() {
        assertThat(fuzz("inBackground", "runs: 500\ndepth: false").failed().summary())
                .matches("IllegalStateException at Machine.java:\\d+, from a 1-byte input.*");
    }

    @Test
    void aSwallowedReportAndAFailedTearDownAreFindingsThatShowNoSecret() throws IOException {
        Run run = reporting("runs: 0");

        assertThat(run.output()).contains("sent ***").doesNotContain("hunter2");
        for (Path file : Folders.files(run.folder())) {
            assertThat(new String(Files.readAllBytes(file), StandardCharsets.ISO_8859_1))
                    .doesNotContain("hunter2");
        }
    }

    @Test
    @Tag("slow")
    void theFuzzerReportsThemTooAndWritesNothingIntoTheProject() {
        Run run = reporting("runs: 200\ndepth: false");

        assertThat(temp.toFile().list())
                .containsExactlyInAnyOrder(
                        "assay.yaml", "corpus", "target", run.folder().toFile().getName());
    }

    private Run reporting(String keys) {
        project.write("corpus/a", "!");
        project.write("corpus/b", "b");
        Run run = project.check("gate: fuzz\nclass: example.fuzz.ReportingTarget\nclasspath: " + Project.SUBJECTS
                + "\ncorpus: corpus\nenv: {API_TOKEN: hunter2}\n" + keys);
        assertThat(run.failed().findings())
                .extracting(finding -> finding.message().replaceFirst(" at [^,]*", ""))
                .containsExactly(
                        "FuzzerSecurityIssueHigh, from a 1-byte input",
                        "IllegalStateException, with no one input to blame");
        return run;
    }

    @ParameterizedTest
    @CsvSource({
        "swallowing, missed a throw planted in Frames.decodeTrusting",
        "idle, the target never reaches the subject",
        "constant, the target never reads its input"
    })
    @Tag("slow")
    void voidWhenTheTargetCouldNotHaveFailed(String method, String reason) {
        project.write("corpus/a", "Fa");
        assertThat(fuzz(method, "corpus: corpus\nruns: 0").voided().summary()).contains(reason);
    }

    @Test
    @Tag("slow")
    void aShallowBugHidesNoOtherAndEachIsReportedOnce() {
        assertThat(fuzz("threeBugs", "runs: 30000\ndepth: false").failed().findings())
                .extracting(finding -> finding.message().replaceFirst(" at .*, from", ""))
                .containsExactlyInAnyOrder(
                        "IllegalStateException a 1-byte input",
                        "ArithmeticException a 2-byte input",
                        "IllegalStateException a 4-byte input");
    }

    @Test
    @Tag("slow")
    void theSearchGoesOnPastAHang() {
        project.write("corpus/a", "d1");
        assertThat(fuzz("hangThenBug", "corpus: corpus\nruns: 400\nhang-limit: 300ms\ndepth: false")
                        .failed()
                        .findings())
                .extracting(SavedFinding::kind)
                .containsExactlyInAnyOrder("hang", "exception");
    }

    @Test
    @Tag("slow")
    void hangsExitsAndExhaustedMemoryAreFindings() {
        "hwxkm".chars().forEach(opcode -> project.write("corpus/" + (char) opcode, Character.toString(opcode)));
        assertThat(fuzz("misbehave", "corpus: corpus\nruns: 0\nhang-limit: 200ms")
                        .failed()
                        .findings())
                .extracting(SavedFinding::kind)
                .containsExactlyInAnyOrder("hang", "exit", "exit", "out-of-memory");
    }

    @Test
    @Tag("slow")
    void aHeapThatFillsOverManyInputsIsNamedAsThat() {
        assertThat(fuzz("hoarding", "runs: 1000\ndepth: false\njvm-options: -Xmx32m")
                        .failed()
                        .findings())
                .extracting(SavedFinding::kind)
                .containsOnly("out-of-memory");
    }

    @Test
    @Tag("slow")
    void aSlowClassInitialiserIsNotAHang() {
        project.write("corpus/a", "a");
        fuzz("slowToLoad", "corpus: corpus\nruns: 0\nhang-limit: 300ms").passed();
    }

    @Test
    @Tag("slow")
    void aDataProviderTargetRunsWithItsInitialiser() {
        assertThat(fuzz("provided", "runs: 3000\ndepth: false").failed().summary())
                .startsWith("IllegalStateException at Machine.java");
    }

    @Test
    @Tag("slow")
    void repeatingASliceFindsAnOverflowThatReplaysInAFreshJvm() {
        project.write("corpus/a", "(a)");
        Run run = fuzz("nesting", "corpus: corpus\nruns: 100");
        SavedFinding finding = run.failed().findings().get(0);
        assertThat(finding.message()).startsWith("StackOverflowError in Machine.nesting");
        assertThat(finding.details().get("input")).contains("\"(\" x ", "overflows from about");
        project.assay("replay", run.folder().resolve(finding.input()).toString(), "--set", "it:jvm-options=-Xss2m")
                .failed();
        fuzz("nesting", "corpus: corpus\nruns: 100\ndepth: false").passed();
    }

    @Test
    @Tag("slow")
    void repeatingASliceFindsAnInputThatReachesTheHangLimit() {
        project.write("corpus/a", ",");
        SavedFinding finding = fuzz("quadratic", "corpus: corpus\nruns: 10\nhang-limit: 300ms")
                .failed()
                .findings()
                .get(0);
        assertThat(finding.details().get("input")).contains("reaches the hang limit from about");
    }

    @Test
    @Tag("slow")
    void aDictionarySuppliesWhatMutationCannotGuess() {
        project.write("words.dict", "\uFEFF# words\r\n\r\nsecret=\"open\\xFFsesame\"\r\n");
        project.write("corpus/a", "eleven byte");
        assertThat(fuzz("password", "corpus: corpus\ndictionary: words.dict\nmax-length: 11B\ndepth: false")
                        .failed()
                        .summary())
                .endsWith("11-byte input");
    }

    @Test
    @Tag("slow")
    void onRequestJazzersDetectorsGuideTheSearchToWhatSetsThemOff() {
        assertThat(fuzz("loading", "runs: 3000\ndepth: false\ndetectors: true")
                        .failed()
                        .findings()
                        .get(0)
                        .details()
                        .get("input"))
                .startsWith("\"jaz.Zer\"");
    }

    @Test
    @Tag("slow")
    void aFuzzTestRunsUnchangedWithItsSetUpInputsAndTypedParameters() {
        project.write("ScreenTest.java", """
                import com.code_intelligence.jazzer.junit.*;
                import com.code_intelligence.jazzer.mutation.annotation.NotNull;
                import example.fuzz.Machine;
                import org.junit.jupiter.api.BeforeEach;
                import org.junit.jupiter.params.provider.MethodSource;
                import org.junit.jupiter.params.provider.ValueSource;

                class ScreenTest {
                    private String prefix;

                    @BeforeEach
                    void setUp() {
                        prefix = "";
                    }

                    @FuzzTest
                    void resizes(int width, @NotNull String mode) {
                        Machine.resize(width, prefix.concat(mode));
                    }

                    @FuzzTest
                    @ValueSource(strings = {"narrow", "tall"})
                    void small(String mode) {
                        Machine.resize(640, prefix + mode);
                    }

                    @FuzzTest
                    void idle(int width, String mode) {
                        Machine.resize(640, prefix);
                    }

                    @FuzzTest
                    void made(@NotNull Machine.Screen screen) {}

                    static String[] modes() {
                        return new String[] {"flat"};
                    }

                    @FuzzTest(lifecycle = Lifecycle.PER_EXECUTION)
                    @MethodSource("modes")
                    void fresh(@NotNull String mode) {
                        Machine.resize(640, prefix.concat(mode));
                        prefix = null;
                    }

                    @org.junit.jupiter.api.BeforeAll
                    void once() {}

                    @org.junit.jupiter.api.AfterEach
                    void tidy() {
                        Machine.resize(640, "");
                    }

                    @FuzzTest(lifecycle = Lifecycle.PER_EXECUTION)
                    void onlyTidied(@NotNull String mode) {
                        prefix = mode;
                    }

                    @FuzzTest
                    @DictionaryEntries("open sesame")
                    void worded(byte[] input) {
                        assert java.util.Arrays.hashCode(input) != java.util.Arrays.hashCode(new byte[] {
                            'o', 'p', 'e', 'n', ' ', 's', 'e', 's', 'a', 'm', 'e'
                        });
                    }
                }
                """);
        project.write("resources/ScreenTestInputs/for-all", "a");
        project.write("resources/ScreenTestInputs/small/own", "b");
        project.write("resources/ScreenTestInputs/resizes/other", "c");
        Run run = project.run("""
                checks:
                  resizes: &test
                    gate: fuzz
                    class: ScreenTest
                    method: resizes
                    classpath: [ScreenTest.java, resources, '%s', 'maven:com.code-intelligence:jazzer-junit:0.30.0']
                    depth: false
                  small: {<<: *test, method: small, runs: 0}
                  idle: {<<: *test, method: idle, runs: 0}
                  made: {<<: *test, method: made, runs: 0}
                  fresh: {<<: *test, method: fresh, runs: 0}
                  tidied: {<<: *test, method: onlyTidied, runs: 0}
                  worded: {<<: *test, method: worded, max-length: 11B}
                """.formatted(Project.SUBJECTS));

        assertThat(run.check("resizes").findings().get(0).details().get("input"))
                .matches("(?s)(width|int): 1920\n(mode|String): \"wide\"\n.*");
        assertThat(run.check("tidied").summary()).isEqualTo("the target never reaches the subject");
        assertThat(run.check("small").summary()).startsWith("4 inputs replayed").endsWith("proof: subject");
        assertThat(run.check("idle").summary()).isEqualTo("the target never reads its input");
        assertThat(run.check("made").summary()).isEqualTo("the target never reaches the subject");
        assertThat(run.check("fresh").summary()).startsWith("2 inputs replayed").endsWith("proof: subject");
        assertThat(run.check("worded").summary()).endsWith("11-byte input");
    }

    @Test
    @Tag("slow")
    void workersShareACorpusThatIsKeptMinimisedAndPromoted() throws IOException {
        Path kept = Caches.corpus(temp, "it");
        for (int length = 1; length <= 20; length++) {
            Folders.writeAtomically(kept.resolve("same-" + length), "zz" + "z".repeat(length));
        }
        Files.createDirectories(project.path("corpus"));
        fuzz("fuzzerTestOneInput", "corpus: corpus\nworkers: 2\nruns: 4000\ndepth: false")
                .passed();
        assertThat(Folders.files(kept)).hasSizeBetween(2, 15);
        project.exactly("keep", "it", "--corpus");
        assertThat(Folders.files(project.path("corpus"))).hasSizeBetween(2, 15);
    }

    @Test
    @Tag("slow")
    void aTargetThatNeedsAProcessGetsAThrowInItsPlaceWhichAllowingCanHide() {
        project.write("corpus/a", "a");
        String keys = "corpus: corpus\nruns: 0\n";

        assertThat(fuzz("spawning", keys).passed().summary()).contains("proof: instrument", "'disposable'");
        assertThat(fuzz("spawning", keys + "allowing: java.lang.Exception")
                        .voided()
                        .summary())
                .startsWith("missed");
    }

    @Test
    @Tag("slow")
    void aCampaignThatIsKilledLosesNoFinding() throws Exception {
        project.write(
                "assay.yaml",
                "checks: {it: {gate: fuzz, class: example.fuzz.Targets, method: threeBugs, duration: 5m, classpath: '"
                        + Project.SUBJECTS + "'}}");
        Path journal = Caches.folder(temp, "unreported-it");
        Process assay = project.spawn("run");
        try {
            Project.await(() -> journal.toFile().isDirectory()
                    && journal.toFile().list((folder, name) -> !name.startsWith(".")).length > 0);
        } finally {
            assay.destroyForcibly().waitFor();
        }
        Result resumed = project.assay("run", "--set", "it:runs=0").failed();
        assertThat(resumed.findings().get(0).details().get("input")).contains("a campaign that was cut short");
    }
}
