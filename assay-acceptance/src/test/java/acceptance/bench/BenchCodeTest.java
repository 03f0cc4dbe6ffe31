package acceptance.bench;

import static org.assertj.core.api.Assertions.assertThat;

import acceptance.doors.Jupiter;
import acceptance.doors.Project;
import acceptance.doors.Run;
import dev.assay.bench.Bench;
import dev.assay.experiment.Fault;
import dev.assay.internal.result.Result;
import dev.assay.junit.Assay;
import dev.assay.junit.AssayTest;
import example.bench.Churn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each defect makes the code about ten times as slow, so that a busy machine changes no verdict. */
class BenchCodeTest {
    /** Forks start sooner without the optimising compiler. */
    private static final String[] QUICK_FORKS = {"-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"};

    @TempDir
    Path temp;

    private Run bench(String method, String keys) {
        return new Project(temp)
                .check("gate: bench\nclasspath: %s\njvm-options: %s\ncandidate-method: example.bench.Churn#%s\n%s"
                        .formatted(Project.SUBJECTS, List.of(QUICK_FORKS), method, keys));
    }

    @Test
    @Tag("slow")
    void passesLambdasOfOneSpeedWithWarmUpLeftOut() {
        Result result = Jupiter.method(temp, Tests.class, "staysAsFast").passed();
        assertThat(result.summary()).contains("forks a side");
        assertThat(result.controls().get(0).plantedIn()).isEqualTo(Fault.Site.INSTRUMENT);
    }

    @ParameterizedTest
    @ValueSource(strings = {"dropsItsResult", "returnsAConstant"})
    @Tag("slow")
    void voidWhenTheCompilerLeavesNothingOfALambda(String method) {
        assertThat(Jupiter.method(temp, Tests.class, method).voided().summary())
                .contains("costs what an empty call does");
    }

    @Test
    @Tag("slow")
    void passesALambdaThatIsReallyCheap() {
        Jupiter.method(temp, Tests.class, "looksUp").passed();
    }

    @Test
    @Tag("slow")
    void voidWhenAForkIsKilledFromOutside() {
        assertThat(bench("killedFromOutside", "p50: 1s").voided().summary())
                .isEqualTo("the worker JVM was killed by SIGKILL");
    }

    @Test
    @Tag("slow")
    void failsAMethodThatOnlyRarelyStalls() {
        Result result = bench("withRareStalls", "baseline-method: example.bench.Churn#light\nwarm-up: 0s")
                .failed();
        assertThat(result.measures().get("pairs").intValue()).isGreaterThanOrEqualTo(5);
    }

    @Test
    @Tag("slow")
    void theCompilerCannotDropWorkWhoseResultIsReturned() {
        Run run = new Project(temp)
                .check(
                        "gate: bench\nclasspath: %s\ncandidate-method: example.bench.Churn#heavy\ntrials: 1\ncallers: 1\np50: 1us\nmin-throughput: 1000000"
                                .formatted(Project.SUBJECTS));
        assertThat(run.failed().findings()).hasSize(2);
    }

    @Test
    @Tag("slow")
    void aStageThatFailsFailsTheCheck() {
        assertThat(Jupiter.method(temp, Tests.class, "failsLater").failed().summary())
                .isEqualTo("the candidate threw java.lang.IllegalStateException: no work done");
    }

    @Test
    @Tag("slow")
    void anExceptionThatEndsAnotherThreadFails() {
        assertThat(bench("crashingAHelper", "p50: 1s\nwarm-up: 0s\nenv: {API_TOKEN: tok-81f3a9c2}")
                        .failed()
                        .summary())
                .isEqualTo("a thread that the candidate started threw java.lang.IllegalStateException: refused ***");
    }

    @Test
    @Tag("slow")
    void passesBudgetsOverFiveTrialsAtFiveNumbersOfCallers() {
        Result result =
                bench("light", "p99: 10ms\nmin-throughput: 1000\nwarm-up: 0s").passed();
        assertThat(result.summary()).contains("best of 5 trials");
        assertThat(result.measures().get("calls").intValue()).isEqualTo(2_000);
        assertThat(result.measures()).containsKeys("throughput_1_per_s", "throughput_16_per_s");
    }

    @Test
    void failsCodeThatEndsItsJvmEvenWithStatusZero() {
        assertThat(bench("exiting", "p50: 1s").failed().summary()).isEqualTo("the candidate exited with status 0");
    }

    @Test
    @Tag("slow")
    void runsAJmhBenchmarkWithItsStatesParamsAndFixtures() throws IOException {
        Project project = new Project(temp);
        project.write("Sorting.java", Files.readString(Path.of("src/test/resources/bench/Sorting.java.txt")));
        String keys = """
                gate: bench
                classpath: [Sorting.java, "maven:org.openjdk.jmh:jmh-core:1.37"]
                candidate-method: Sorting#sorted
                params: {size: 1000}
                p50: 20ms
                trials: 1
                callers: [1, 2]
                """;
        Result result = project.check(keys).passed();
        assertThat(result.notes()).containsExactly("the Level.Invocation fixtures are timed as part of each call");
        assertThat(project.path("torn-down")).hasContent("size 1000");

        Files.delete(project.path("torn-down"));
        Files.createDirectory(project.path("torn-down"));
        assertThat(project.check(keys).failed().summary())
                .as("a tear-down that throws")
                .startsWith("the candidate threw java.nio.file.FileSystemException");
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Assay awaits them.
    static class Tests {
        @AssayTest
        void staysAsFast(Assay assay) {
            assay.check(Bench.of(() -> Churn.slowToStart())
                    .against(() -> Churn.light())
                    .maxSlowdown("3x")
                    .jvmOptions(QUICK_FORKS));
        }

        @AssayTest
        void dropsItsResult(Assay assay) {
            Bench.Action dropped = () -> Churn.rounds(100);
            assay.check(Bench.of(dropped).p50(Duration.ofMillis(1)).callers(1));
        }

        @AssayTest
        void returnsAConstant(Assay assay) {
            assay.check(Bench.of(() -> Math.sqrt(42)).p50(Duration.ofMillis(1)).callers(1));
        }

        @AssayTest
        void looksUp(Assay assay) {
            Map<String, String> next = new HashMap<>(Map.of("lamp", "desk", "desk", "room", "room", "house"));
            assay.check(Bench.of(() -> next.get(next.get(next.get("lamp"))))
                    .p50(Duration.ofMillis(1))
                    .trials(2)
                    .callers(1));
        }

        @AssayTest
        void failsLater(Assay assay) {
            assay.check(Bench.of(() -> CompletableFuture.supplyAsync(Churn::throwing))
                    .p99(Duration.ofMillis(2))
                    .jvmOptions(QUICK_FORKS));
        }
    }
}
