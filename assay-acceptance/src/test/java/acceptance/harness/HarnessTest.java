package acceptance.harness;

import static org.assertj.core.api.Assertions.assertThat;

import acceptance.doors.InProject;
import acceptance.doors.Jupiter;
import acceptance.doors.Project;
import acceptance.doors.Run;
import dev.assay.Command;
import dev.assay.experiment.Fault;
import dev.assay.harness.Harness;
import dev.assay.internal.keys.ProofLevel;
import dev.assay.internal.result.ControlResult;
import dev.assay.internal.result.Result;
import dev.assay.internal.result.SavedFinding;
import dev.assay.junit.Assay;
import dev.assay.junit.AssayTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HarnessTest extends InProject {

    private Run harness(String script, String keys) {
        project.script("tests", script);
        return project.check("gate: harness\nrun: ./tests\n" + keys);
    }

    @Test
    void passesWithAnObservationControlWhenThereIsNoSelfCheck() {
        Result result =
                harness("echo ok a; echo noise; echo ok b", "expect: [a, b]").passed();
        assertThat(result.summary())
                .isEqualTo("2 tests; caught a flipped result in the record; proof: observation"
                        + " (no bug was planted in the program; add 'sources', 'self-check' or 'defects')");
        assertThat(result.controls().get(0).plantedIn()).isEqualTo(Fault.Site.OBSERVATION);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            B=fail ./tests                    | SUBJECT
            ./broken-build                    | SUBJECT
            ./tests --add-a-failure           | SUBJECT
            echo fail x; exit 1               | OBSERVATION
            echo ok a; echo fail b; exit 1    | OBSERVATION
            ./tests; echo fail b; exit 1      | OBSERVATION
            cat recorded; exit 1              | OBSERVATION
            ./constant                        | OBSERVATION
            """)
    void aSelfCheckProvesOnlyWhatItWasSeenToDo(String selfCheck, Fault.Site site) {
        project.script("broken-build", "B=fail ./tests");
        project.script("constant", "echo fail b; exit 1");
        project.write("recorded", "ok a\nfail b\n");
        String script = "echo ok a; echo ${B:-ok} b; [ -z \"$1\" ] || echo fail planted; [ -z \"$B$1\" ]";
        Result result = harness(script, "self-check: " + selfCheck).passed();
        assertThat(result.controls())
                .singleElement()
                .extracting(ControlResult::plantedIn)
                .isEqualTo(site);
    }

    @Test
    void aSelfCheckInTapMayExitWithItsCountOfFailures() {
        String script = "echo 1..2; echo $1 ok 1; echo $1 ok 2; [ -z \"$1\" ] || exit 2";
        assertThat(harness(script, "self-check: ./tests not").passed().proof()).isEqualTo(ProofLevel.SUBJECT);
    }

    @ParameterizedTest
    @ValueSource(strings = {"echo ok a", "echo fail a", "exit 1", "echo fail a; exit 2"})
    void voidWhenTheSelfCheckDoesNotBothPrintAFailureAndExitOne(String selfCheck) {
        Result result = harness("echo ok a", "self-check: " + selfCheck).voided();
        assertThat(result.controls().get(0).caught()).isFalse();
    }

    @Test
    void aWaiverPassesWithoutAControlAndIsShown() {
        Result result = harness("echo ok a", "self-check: 'true'\nwaive-control: not written yet")
                .passed();
        assertThat(result.summary()).contains("no control: not written yet");
    }

    @Test
    void namesTheFirstFailureAndCountsTheRest() {
        Result result = harness("echo 'fail a: 1 != 2'; echo ok b; echo 'fail c::d: no'; exit 1", "")
                .failed();
        assertThat(result.summary()).isEqualTo("a failed: 1 != 2, and 1 more");
        assertThat(result.findings().get(1).message()).isEqualTo("c::d failed: no");
        assertThat(result.controls()).isEmpty();
    }

    @Test
    void failsWhenASignalEndsTheProgram() {
        assertThat(harness("echo ok a; kill -s SEGV $$", "").failed().summary()).contains("killed by SIGSEGV, after a");
    }

    @Test
    void failsAtTheTimeout() {
        assertThat(harness("echo ok a; sleep 600", "timeout: 500ms")
                        .failed()
                        .findings()
                        .get(0)
                        .kind())
                .isEqualTo("timeout");
    }

    @Test
    void voidWhenNoTestRan() {
        assertThat(harness("true", "").voided().advice()).isNotEmpty();
    }

    @Test
    void reportsMissingAndUnexpectedNames() {
        project.write("names.txt", "\uFEFFa\r\n\r\n# gone soon\r\nb \r\n");
        assertThat(harness("echo ok a; echo ok c", "expect: names.txt").failed().findings())
                .extracting(SavedFinding::message)
                .containsExactly("b is expected but missing", "c is unexpected");
    }

    @Test
    void theFilterReachesTheProgramAsOneArgumentAndNarrowsTheNames() {
        String script = "echo \"ok $1.one\"";
        harness(script, "filter: a $(touch hit)\nexpect: [a $(touch hit).one, b.one]")
                .passed();
        assertThat(project.path("hit")).doesNotExist();
    }

    @Test
    void theSelfCheckMustFailUnderTheFilterToo() {
        project.script("self", "case $1 in net*) echo ok net.a ;; *) echo fail planted; exit 1 ;; esac");
        harness("echo ok net.a", "self-check: ./self").passed();
        assertThat(harness("echo ok net.a", "self-check: ./self\nfilter: net")
                        .voided()
                        .advice()
                        .get(0))
                .contains("under the filter 'net'");
    }

    @Test
    void passesShareOneListOfNames() {
        String script = "echo ok a; [ -n \"$ASAN\" ] || echo ok b";
        String keys = "expect: [a, b]\npasses:\n  asan: {run: ./tests, env: {ASAN: 1}}";
        assertThat(harness(script, keys).failed().summary()).isEqualTo("[asan] b is expected but missing");
    }

    @ParameterizedTest
    @ValueSource(strings = {"build/tests --all", "[build/tests, --all]", "cd . && build/tests"})
    void aMissingBinaryIsVoidWithItsPathAndTheHint(String run) {
        Result result = project.check("gate: harness\nbuild-hint: make tests\nrun: " + run)
                .voided();
        assertThat(result.summary()).isEqualTo(project.path("build/tests") + " is missing");
        assertThat(result.advice().get(0)).contains("working directory is " + temp, "make tests");
    }

    @Test
    void aStaleBinaryIsVoid() throws IOException {
        Files.setLastModifiedTime(
                project.write("src/a.c", ""), FileTime.from(Instant.now().plusSeconds(3600)));
        Result result = harness("echo ok a", "fresh: {binary: tests, sources: ['src/*.c'], hint: make}")
                .voided();
        assertThat(result.summary()).startsWith(project.path("tests") + " is stale");
    }

    @Test
    void tapIsReadWhetherOrNotItIsDeclared() {
        harness("printf '1..1\\r\\nok 1 - a'", "protocol: TAP\nexpect: [a]").passed();
        harness("printf 'ok 1 - a\\n1..1'", "expect: [a]").passed();
        assertThat(harness("printf '1..2\\nok 1\\n\\033(B\\033[31mnot ok 2 - b'", "")
                        .failed()
                        .summary())
                .isEqualTo("b failed");
    }

    @Test
    @Tag("slow")
    void aRealSanitizerReportIsAFindingWithItsKindAndTopFrame() {
        Project.needs("clang");
        project.write("t.c", """
                #include <stdio.h>
                #include <stdlib.h>
                int peek(char *p) { return p[4]; }
                int main(void) { puts("ok a"); fflush(stdout); return peek(malloc(4)) & 0; }
                """);
        Result result = project.check("gate: harness\nbefore: clang -g -fsanitize=address t.c -o t\nrun: ./t || true")
                .failed();
        assertThat(result.summary()).startsWith("AddressSanitizer: heap-buffer-overflow in ");
    }

    @Test
    @Tag("slow")
    void testsThatASanitizerCutOffAreNotReportedAsMissing() {
        Project.needs("clang");
        project.write("t.c", """
                #include <stdio.h>
                #include <stdlib.h>
                int peek(char *p) { return p[4]; }
                int main(void) { puts("ok a"); fflush(stdout); peek(malloc(4)); puts("ok b"); puts("ok c"); }
                """);
        Result result = project.check(
                        "gate: harness\nbefore: clang -g -fsanitize=address t.c -o t\nrun: ./t\nexpect: [a, b, c]")
                .failed();
        assertThat(result.findings()).hasSize(2);
        assertThat(result.findings().get(1).message())
                .isEqualTo("the program exited with status 1 on a report from AddressSanitizer, after a");
        assertThat(result.findings().get(1).details().get("stderr")).contains("READ of size 1", "#0 ");
    }

    static class UserTests {
        @AssayTest
        void twoFail(Assay assay) {
            assay.check(Harness.okFail(Command.shell("echo fail first; echo fail second; exit 1"))
                    .expect("first", "second", "third"));
        }
    }

    @Test
    void inJUnitEachNameIsInTheFailureMessage() {
        Jupiter run = Jupiter.method(temp, UserTests.class, "twoFail");
        assertThat(run.failed().name()).isEqualTo("HarnessTest.UserTests.twoFail");
        assertThat(run.failure()).hasMessageContainingAll("first failed", "second failed", "third is expected");
    }
}
