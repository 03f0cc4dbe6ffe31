package acceptance.allocation;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import acceptance.doors.InProject;
import acceptance.doors.Project;
import acceptance.doors.Run;
import dev.assay.internal.files.Folders;
import dev.assay.internal.result.ControlResult;
import dev.assay.internal.result.Result;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AllocationTest extends InProject {

    private Run known(String keys) {
        return project.check(
                "gate: allocation\nclass: example.allocation.Known\nclasspath: " + Project.SUBJECTS + "\n" + keys);
    }

    private Run broken(String method, String keys) {
        return project.check("gate: allocation\nclass: example.bench.Churn\nclasspath: %s\nmethod: %s\n%s"
                .formatted(Project.SUBJECTS, method, keys));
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
    void withNoBudgetItListsTheAllocationsAndIsVoid() {
        Run run = known("method: three\ncalls: 12");
        assertThat(run.voided().summary()).contains("3 objects and 176 bytes a call", "no budget");
        assertThat(run.output())
                .containsPattern("1 x 120 B  byte\\[] at example.allocation.Known.three\\(Known.java:\\d+\\)")
                .containsPattern("1 x 24 B  java.lang.Long at example.allocation.Known.three.* via Long.valueOf:");
    }

    @Test
    void anExceptionThatEndsAnotherThreadFailsAndItsSecretIsMasked() throws IOException {
        Run run = broken("crashingAHelper", "max-objects: 1000\nwarm-up: 1\nenv: {API_TOKEN: tok-81f3a9c2}");
        assertThat(run.failed().summary())
                .isEqualTo("a thread that the call started threw java.lang.IllegalStateException: refused ***");
        for (Path file : Folders.files(run.folder())) {
            assertThat(file).content(ISO_8859_1).doesNotContain("tok-81f3a9c2");
        }
    }

    @Test
    @Tag("slow")
    void voidWhenAnotherThreadIsStillWorkingOffTheCalls() {
        Run run = known("method: queueUp\nmax-objects: 1000000\nwarm-up: 1\ncalls: 1");
        assertThat(run.voided().summary()).contains("backlog went on allocating");
    }

    @Tag("slow")
    @ParameterizedTest
    @ValueSource(strings = {"handOff", "fireAndForget"})
    void countsWhatAnotherThreadAllocates(String method) {
        Run run = known("method: " + method + "\nmax-objects: 0\ncalls: 100\nwarm-up: 100");
        assertThat(measure(run.failed(), "bytes_per_call")).isEqualTo(80);
        assertThat(run.output()).contains("on thread array-maker");
    }

    @Test
    @Tag("slow")
    void leavesOutAThreadThatTheUserNames() {
        known("method: handOff\nmax-objects: 0\ncalls: 100\nwarm-up: 100\nignore-threads: array-")
                .passed();
    }

    @Test
    @Tag("slow")
    void aCacheThatFillsAndLevelsOffIsNotCounted() {
        Result result = known("method: cached\nmax-objects: 0\nwarm-up: 20000\ncalls: 12000")
                .passed();
        assertThat(result.notes()).singleElement().asString().contains("then stopped", "long[]");
    }

    @Test
    @Tag("slow")
    void aCallThatEndsTheJvmFails() {
        Result result = broken("exiting", "max-objects: 5").failed();
        assertThat(result.findings().get(0).kind()).isEqualTo("exit");
    }

    @Test
    @Tag("slow")
    void voidWhenTheJvmHidesAllocations() {
        Result result = known("method: three\nmax-objects: 0\njvm-options: -XX:+UseTLAB")
                .voided();
        assertThat(result.summary()).contains("does not report every allocation");
    }

    @Test
    @Tag("slow")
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
}
