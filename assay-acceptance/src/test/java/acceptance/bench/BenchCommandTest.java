package acceptance.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import acceptance.doors.Project;
import acceptance.doors.Run;
import dev.assay.Command;
import dev.assay.experiment.Fault;
import dev.assay.internal.classpath.ClassPath;
import dev.assay.internal.result.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Limits here are wide and defects large, so that a busy machine changes no verdict. */
class BenchCommandTest {
    /** Prints what it is given, plus what Assay asks it to plant. */
    private static final String SELF_TIMED = """
            echo 'starting'
            ns=$(($1 + ${ASSAY_INJECT:-0}))
            echo "{\\"parse_ns\\": $ns, \\"ops_per_s\\": $((1000000000 / ns))}"
            """;

    @TempDir
    Path temp;

    private Project project;

    @BeforeEach
    void makeProject() {
        project = new Project(temp.resolve("a project"));
        project.script("timed", SELF_TIMED);
    }

    private Run bench(String keys) {
        return project.check("gate: bench\nwarm-up: 0s\n" + keys);
    }

    @Test
    void passesUnchangedCodeAndCatchesAPlantedSpin() {
        Result result = project.run("""
                checks:
                  tool.speed:
                    gate: bench
                    baseline: sleep 0.01
                    candidate: [sleep, "0.01"]
                    max-slowdown: 50%
                """).passed();
        assertThat(result.summary()).contains("would catch a slowdown of");
        assertThat(result.measures().get("slowdown").doubleValue()).isLessThan(1.5);
        assertThat(result.controls().get(0).fault()).startsWith("a spin of");
    }

    @Test
    void failsASlowdownAfterConfirmingIt() {
        Result result = project.assay("bench", "--baseline", "true", "--candidate", "sleep 0.05", "--warm-up", "0s")
                .failed();
        assertThat(result.measures().get("slowdown_low").doubleValue()).isGreaterThan(1.05);
        assertThat(result.findings().get(0).details().get("samples")).contains("fresh");
    }

    @ParameterizedTest
    @CsvSource({
        "'true', echo broken >&2; exit 3, the candidate exited with status 3",
        "exit 1, 'true', the baseline exited with status 1",
        "'true', kill -SEGV $$, the candidate was killed by SIGSEGV",
        "'true', test ! -e ran && touch ran, the candidate exited with status 1",
        "'true', sleep 60, the candidate was still running"
    })
    void aSubjectThatIsFastBecauseItCrashesFailsAsDoesOneThatHangs(String baseline, String candidate, String summary) {
        String timeout = candidate.startsWith("sleep") ? "1s" : "1m";
        Run run = bench("baseline: '%s'\ncandidate: '%s'\ntimeout: %s".formatted(baseline, candidate, timeout));
        assertThat(run.failed().summary()).startsWith(summary);
    }

    @Test
    void voidWhenTheProgramIsMissing() {
        assertThat(bench("baseline: 'true'\ncandidate: ./absent").voided().summary())
                .contains("absent is missing");
    }

    @Test
    void wordsOfACommandStayWords() {
        project.script("check", "test \"$1\" = \"it's \\$(touch hit); *\" && test \"$2\" = 'a b'");
        bench(
                        "candidate: [./check, \"it's $(touch hit); *\", '${X}']\nenv: {X: a b}\np50: 5s\nwaive-control: slow\ncalls: 1\ntrials: 1\ncallers: 1")
                .passed();
        assertThat(project.path("hit")).doesNotExist();
    }

    @Test
    void voidWhenTooNoisyToTell() {
        project.script("noisy", "echo >> count; echo \"{\\\"ns\\\": $(($(wc -l < count) % 2 * 1500 + 500))}\"");
        Result result = bench(
                        "baseline: \"echo '{\\\"ns\\\": 1000}'\"\ncandidate: ./noisy\nfigure: ns\nduration: 200ms")
                .voided();
        assertThat(result.summary()).startsWith("too noisy");
        assertThat(result.advice().get(0)).contains("max-slowdown");
    }

    @Test
    void mustCatchMakesALooserCheckVoid() {
        Run run = bench(
                "baseline: ./timed 1000\ncandidate: ./timed 1000\nfigure: parse_ns\nmax-slowdown: 2x\nmust-catch: 10%");
        assertThat(run.voided().advice().get(0)).startsWith("You asked to catch 10%");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parse_ns", "ops_per_s"})
    void comparesFiguresThatCommandsPrint(String figure) {
        String keys = "baseline: ./timed 1000\nmax-slowdown: 3%\nfigure: " + figure;
        assertThat(bench(keys + "\ncandidate: ./timed 1020")
                        .passed()
                        .controls()
                        .get(0)
                        .plantedIn())
                .isEqualTo(Fault.Site.SUBJECT);
        assertThat(bench(keys + "\ncandidate: ./timed 1060")
                        .failed()
                        .measures()
                        .get("slowdown")
                        .doubleValue())
                .isBetween(1.059, 1.061);
    }

    @Test
    void holdsPrintedFiguresToBudgets() {
        String keys = """
                gate: bench
                candidate: ./timed 400
                budgets: {parse_ns: 500, ops_per_s: 1000000}
                """;
        assertThat(project.check(keys).passed().sensitivity()).isEqualTo("a slowdown of 25%");
        assertThat(project.check(keys.replace("400", "2000")).failed().findings())
                .hasSize(2);
        assertThat(project.check(keys.replace("parse_ns", "prase_ns"))
                        .voided()
                        .advice()
                        .get(0))
                .contains("parse_ns");
    }

    @Test
    void voidWhenTheProgramIgnoresTheInjection() {
        Result result = bench("candidate: ASSAY_INJECT=0 ./timed 400\nbudgets: {parse_ns: 500}")
                .voided();
        assertThat(result.advice().get(0)).contains("ASSAY_INJECT");
    }

    @Test
    void anInjectedRunIsMarkedEverywhereAndRankedApart() throws IOException {
        String keys = "candidate: ./timed 400\nbudgets: {parse_ns: 500}\n";
        bench(keys).passed();
        Run run = bench(keys + "inject: 2us");
        assertThat(run.failed().injection()).isEqualTo("2 us");
        assertThat(run.failed().rank()).isNull();
        assertThat(run.output()).contains("[injected 2 us]");
        assertThat(run.folder().resolve("junit.xml")).content().contains("[injected 2 us]");
        assertThat(Files.readAllLines(project.path("target/assay/history.jsonl"))
                        .get(1))
                .contains("\"injection\":\"2 us\"");
    }

    @Test
    void measuresACommandAgainstBudgets() {
        String keys = "candidate: sleep 0.01\ncalls: 5\ntrials: 2\ncallers: [1, 4]\n";
        Result result = bench(keys + "p50: 300ms").passed();
        assertThat(result.measures()).containsKeys("p50_ms", "p95_ms", "p99_ms", "throughput_4_per_s");
        assertThat(result.exhibits().get(0).columns())
                .containsExactly("figure", "best", "median", "worst", "trial 1", "trial 2");
        assertThat(bench(keys + "p99: 5ms\nmin-throughput: 1000").failed().findings())
                .hasSize(2);
        assertThat(bench(keys).voided().summary()).startsWith("it has no baseline and no budget");
    }

    @ParameterizedTest
    @CsvSource({
        "'baseline: a', is missing",
        "'candidate: a|max-slowdown: 5%', needs a 'baseline'",
        "'candidate: a|baseline: b|p99: 1ms', no baseline",
        "'candidate: a|baseline: b|baseline-ref: main', do not go together",
        "'candidate: a|baseline-method: A#b', does not go with",
        "'candidate-method: A.b', a class and a method",
        "'candidate: a|baseline: b|figure: speed', holds no unit",
        "'candidate: a|baseline-release: a:b:1', CLASSPATH",
        "'candidate: a|baseline: b|max-slowdown: 5', percentage"
    })
    void refusesKeysThatDoNotGoTogether(String keys, String message) {
        assertThat(bench(keys.replace('|', '\n')).refused()).contains("assay.yaml", message);
    }

    @Test
    @Timeout(120)
    void measuringChecksNeverOverlapAcrossThreadsOrProcessesAndMayNest() throws Exception {
        project.script("alone", "mkdir busy || exit 1; sleep 0.3; rmdir busy; exec ./timed 400");
        project.write(
                "one.yaml", "checks: {it: {gate: bench, candidate: ./alone, budgets: {parse_ns: 500}, trials: 2}}");
        List<String> assay = List.of(
                Project.JAVA.toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                ClassPath.joined(ClassPath.ofThisProcess()),
                "dev.assay.cli.internal.Main",
                "run",
                "one.yaml");
        Process other = new ProcessBuilder(assay)
                .directory(project.path("").toFile())
                .redirectErrorStream(true)
                .start();
        try {
            CompletableFuture<Run> thread =
                    CompletableFuture.supplyAsync(() -> project.exactly("run", "one.yaml", "--out", "thread"));
            project.assay("run", "one.yaml").passed();
            assertThat(thread.get().exit()).as(thread.get().output()).isZero();
            String output = new String(other.getInputStream().readAllBytes(), UTF_8);
            assertThat(other.waitFor()).as(output).isZero();
        } finally {
            other.destroyForcibly();
        }
        project.script("nested", Command.of(assay) + " && exec ./timed 400");
        bench("candidate: ./nested\nbudgets: {parse_ns: 500}\ntrials: 1\nwaive-control: slow\ntimeout: 1m")
                .passed();
    }
}
