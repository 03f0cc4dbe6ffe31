package acceptance.allocation;

import static org.assertj.core.api.Assertions.assertThat;

import acceptance.doors.Project;
import acceptance.doors.Run;
import dev.assay.internal.result.ControlResult;
import dev.assay.internal.result.Result;
import dev.assay.internal.result.SavedFinding;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AllocationTest {
    @TempDir
    Path temp;

    private Project project;

    @BeforeEach
    void makeProject() {
        project = new Project(temp);
    }

    private Run known(String keys) {
        return project.check(
                "gate: allocation\nclass: example.allocation.Known\nclasspath: " + Project.SUBJECTS + "\n" + keys);
    }

    private Run source(String members, String keys) {
        project.write("Calls.java", "class Calls { static Object kept; " + members + " }");
        return project.check("gate: allocation\nclass: Calls\nmethod: call\nclasspath: Calls.java\n" + keys);
    }

    private static double measure(Result result, String name) {
        return result.measures().get(name).doubleValue();
    }

    @Test
    void passesOnItsExactCountAndCatchesAFaultPastEachBudget() {
        Result result = project.run("""
                        checks:
                          orders.allocation:
                            gate: allocation
                            class: example.allocation.Known
                            method: three
                            classpath: ${CLASSES}
                            max-objects: 3
                            max-bytes: 200
                            must-catch: 1
                        """.replace("${CLASSES}", Project.SUBJECTS.toString()))
                .passed();
        assertThat(measure(result, "objects_per_call")).isEqualTo(3);
        assertThat(measure(result, "bytes_per_call")).isEqualTo(176);
        assertThat(measure(result, "headroom_bytes")).isEqualTo(24);
        assertThat(result.controls())
                .extracting(ControlResult::fault)
                .containsExactly("1 more object planted in the call", "25 more bytes planted in the call");
    }

    @Test
    void withNoBudgetItPrintsTheCensusAndIsVoid() {
        Run run = known("method: three");
        assertThat(run.voided().summary()).contains("3 objects and 176 bytes a call", "no budget");
        assertThat(run.output())
                .containsPattern("1 x 120 B  byte\\[] at example.allocation.Known.three\\(Known.java:\\d+\\)")
                .containsPattern("1 x 24 B  java.lang.Long at example.allocation.Known.three.* via Long.valueOf:");
    }

    @Test
    void aCountThatVariesIsJudgedByItsMeanAndShowsItsModes() {
        SavedFinding finding = known("method: everyFourth\nmax-objects: 0.2")
                .failed()
                .findings()
                .get(0);
        assertThat(finding.message()).startsWith("0.25 objects a call");
        assertThat(finding.details().get("varies"))
                .contains("0 objects and 0 bytes in", "1 object and 16 bytes in", "Known.everyFourth");
    }

    @ParameterizedTest
    @ValueSource(strings = {"handOff", "fireAndForget"})
    void countsWhatAnotherThreadAllocates(String method) {
        Run run = known("method: " + method + "\nmax-objects: 0\ncalls: 100\nwarm-up: 100");
        assertThat(measure(run.failed(), "bytes_per_call")).isEqualTo(80);
        assertThat(run.output()).contains("on thread array-maker");
    }

    @Test
    void leavesOutAThreadThatTheUserNames() {
        known("method: handOff\nmax-objects: 0\ncalls: 100\nwarm-up: 100\nignore-threads: array-")
                .passed();
    }

    @Test
    void aCacheThatFillsAndLevelsOffIsNotCounted() {
        Result result = known("method: cached\nmax-objects: 0\nwarm-up: 20000\ncalls: 12000")
                .passed();
        assertThat(result.notes()).singleElement().asString().contains("then stopped", "long[]");
    }

    @Test
    void aCallThatEndsTheJvmFails() {
        Result result = source("static void call() { System.exit(0); }", "max-objects: 5")
                .failed();
        assertThat(result.findings().get(0).kind()).isEqualTo("exit");
    }

    @Test
    void voidWhenTheJvmHidesAllocations() {
        Result result = known("method: three\nmax-objects: 0\njvm-options: -XX:+UseTLAB")
                .voided();
        assertThat(result.summary()).contains("does not report every allocation");
    }

    @Test
    void voidWhenTheMethodIsMistyped() {
        Run run = known("method: lokup\nmax-objects: 0");
        assertThat(run.voided().summary()).contains("no method 'lokup'");
        assertThat(run.output()).contains("'lookup'");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "max-objects: 0 | 'method' is missing",
                "method: a; max-objects: -1 | zero or more",
                "method: a; max-byte-difference: 0 | needs a variant",
                "method: a; from-jdk: {new: {max-bytes: 1}} | by JDK release",
                "method: a; run: ./count | do not go together",
                "method: a; must-catch: 1x | more than 1"
            })
    void refusesKeysThatCannotWork(String keys, String cause) {
        assertThat(known(keys.replace("; ", "\n")).refused()).contains("assay.yaml:", cause);
    }

    @Test
    void judgesANativeProgramThatCountsForItself() {
        Project.needs("clang++");
        String build = "clang++ -o count " + Project.SUBJECTS.resolve("example/allocation/count.cpp");
        project.check("gate: allocation\nrun: ./count 4\nmax-objects: 0\nmax-bytes: 0\nbefore: " + build)
                .passed();
        Result result = project.check("""
                        gate: allocation
                        run: ./count 400
                        variant-run: ./count 4
                        max-object-difference: 0
                        """).failed();
        assertThat(result.summary()).contains("differ by 1 object");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "{\"objects\": 0} | ASSAY_INJECT",
                "{\"object\": 0} | no number named",
                "{\"objects\": -1} | negative"
            })
    void voidWhenAProgramIgnoresTheFaultOrPrintsNoUsableCount(String printed, String cause) {
        project.script("count", "echo '" + printed + "'");
        Run run = project.check("gate: allocation\nrun: ./count\nmax-objects: 0");
        run.voided();
        assertThat(run.output()).contains(cause);
    }
}
