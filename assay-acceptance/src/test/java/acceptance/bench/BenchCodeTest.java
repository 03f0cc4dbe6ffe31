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
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
    void passesLambdasOfOneSpeedWithWarmUpLeftOut() {
        Result result = Jupiter.method(temp, Tests.class, "staysAsFast").passed();
        assertThat(result.summary()).contains("forks a side");
        assertThat(result.controls().get(0).plantedIn()).isEqualTo(Fault.Site.SUBJECT);
    }

    @Test
    void failsAMethodThatOnlyRarelyStalls() {
        Result result = bench("withRareStalls", "baseline-method: example.bench.Churn#light\nwarm-up: 0s")
                .failed();
        assertThat(result.measures().get("pairs").intValue()).isGreaterThanOrEqualTo(5);
    }

    @Test
    void theCompilerCannotDropWorkWhoseResultIsReturned() {
        Run run = new Project(temp)
                .check(
                        "gate: bench\nclasspath: %s\ncandidate-method: example.bench.Churn#heavy\ntrials: 1\ncallers: 1\np50: 1us\nmin-throughput: 1000000"
                                .formatted(Project.SUBJECTS));
        assertThat(run.failed().findings()).hasSize(2);
    }

    @Test
    void anAsynchronousCallLastsUntilItsStageCompletes() {
        Result result = Jupiter.method(temp, Tests.class, "answersLater").failed();
        assertThat(result.measures().get("p50_ms").doubleValue()).isGreaterThanOrEqualTo(2);
    }

    @Test
    void aStageThatFailsFailsTheCheck() {
        assertThat(Jupiter.method(temp, Tests.class, "failsLater").failed().summary())
                .isEqualTo("the candidate threw java.lang.IllegalStateException: no work done");
    }

    @Test
    void percentilesSeeASlowTailThatTheMedianDoesNot() {
        Result result = bench("withASlowTail", "p50: 10ms\np99: 10ms\ncalls: 200\ntrials: 1\ncallers: 1")
                .failed();
        assertThat(result.findings()).hasSize(1);
        assertThat(result.summary()).startsWith("p99 is");
    }

    @Test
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
    void voidWhenTheMethodIsMistyped() {
        assertThat(bench("lihgt", "p50: 1s").voided().advice().get(0)).contains("light");
    }

    @Test
    void runsAJmhBenchmarkWithItsStatesParamsAndFixtures() throws IOException {
        Project project = new Project(temp);
        project.write("Sorting.java", Files.readString(Path.of("src/test/resources/bench/Sorting.java.txt")));
        Result result = project.check("""
                gate: bench
                classpath: [Sorting.java, "maven:org.openjdk.jmh:jmh-core:1.37"]
                candidate-method: Sorting#sorted
                params: {size: 1000}
                p50: 20ms
                trials: 1
                """).passed();
        assertThat(result.notes()).containsExactly("the Level.Invocation fixtures are timed as part of each call");
        assertThat(project.path("torn-down")).hasContent("size 1000");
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
        void answersLater(Assay assay) {
            var later = CompletableFuture.delayedExecutor(2, TimeUnit.MILLISECONDS, Runnable::run);
            assay.check(Bench.of(() -> CompletableFuture.supplyAsync(Churn::light, later))
                    .p50(Duration.ofMillis(1))
                    .calls(20)
                    .trials(1)
                    .callers(1)
                    .jvmOptions(QUICK_FORKS));
        }

        @AssayTest
        void failsLater(Assay assay) {
            assay.check(Bench.of(() -> CompletableFuture.supplyAsync(Churn::throwing))
                    .p99(Duration.ofMillis(2))
                    .jvmOptions(QUICK_FORKS));
        }
    }
}
