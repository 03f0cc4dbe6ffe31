package acceptance.consumer;

import static org.assertj.core.api.Assertions.assertThat;

import acceptance.doors.InProject;
import acceptance.doors.Jupiter;
import acceptance.doors.Project;
import acceptance.doors.Run;
import dev.assay.Command;
import dev.assay.consumer.Consumer;
import dev.assay.internal.files.TreeCopy;
import dev.assay.internal.result.Result;
import dev.assay.internal.result.Verdict;
import dev.assay.junit.Assay;
import dev.assay.junit.AssayTest;
import java.io.IOException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InstallTest extends InProject {
    private static final String INSTALL = "install: cd \"$PREFIX\" && echo 'echo hi' > tool && echo text > README\n";
    private static final String USE = "use: sh \"$PREFIX/tool\"\n";

    private Run consume(String keys) {
        return project.check("gate: consumer\n" + keys);
    }

    @Test
    @Tag("slow")
    void aCmakeLibraryPassesAndItsLeftOutHeaderIsCaught() throws IOException {
        Project.needs("cmake", "make", "cc", "git");
        TreeCopy.copy(Project.CHECKOUT.resolve("examples/consumer"), temp, path -> false);
        Result result = project.assay("run", "--set", "greet.usable:removals=3").passed();
        assertThat(result.summary()).endsWith("the defect 'header left out'; proof: subject");
    }

    @Test
    void listsTheFilesThatTheUseDoesNotNeed() {
        Run run = consume(INSTALL + USE);
        assertThat(run.passed().controls().get(0).missed()).containsExactly("the loss of README");
        assertThat(run.output()).contains("the loss of README");
    }

    @Test
    void aSmallUseOfALargePackageIsNotVoid() {
        consume("install: cd \"$PREFIX\" && touch $(seq 300)\nuse: test -f \"$PREFIX/7\"\nremovals: 2")
                .passed();
    }

    @Test
    void aFailedUseShowsItsFirstError() {
        Result result = consume(INSTALL + "use: \"echo 'a.c:1: error: no a.h' >&2; seq 20 >&2; exit 2\"")
                .failed();
        assertThat(result.summary()).isEqualTo("the use exited with status 2: a.c:1: error: no a.h");
    }

    @Test
    void aProgramThatWasNotInstalledFails() {
        consume(INSTALL + "use: ['${PREFIX}/bin/tool']").failed();
    }

    @Test
    void aFailedInstallFails() {
        assertThat(consume("install: exit 4\n" + USE).failed().summary()).isEqualTo("the install exited with status 4");
    }

    @Test
    void voidWhenNothingWasInstalledOrUsed() {
        assertThat(consume("install: mkdir \"$PREFIX/include\"\n" + USE)
                        .voided()
                        .summary())
                .isEqualTo("the install is empty");
        assertThat(consume(INSTALL + "use: 'true'").voided().summary()).startsWith("missed the loss of tool");
    }

    @Test
    void aUseThatCannotBeRepeatedIsNotTakenForACatch() {
        assertThat(consume(INSTALL + "use: mkdir build").voided().summary()).startsWith("the control's set-up fails");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            echo no such; echo component; exit 1 | PASS
            echo no such component               | FAIL
            echo syntax error; exit 1            | FAIL
            """)
    void aUseThatMustFailMustFailWithItsMessage(String run, Verdict verdict) {
        Run seen = consume(INSTALL + USE + "must-fail: {run: '" + run + "', message: no such component}");
        assertThat(seen.check("it").verdict()).as(seen.output()).isEqualTo(verdict);
    }

    @Test
    void notesALinkBackIntoTheTreeAndNeverRemovesItsTarget() {
        project.write("tool", "echo hi");
        assertThat(consume("install: ln -s \"$PWD/tool\" \"$PREFIX\"\n" + USE)
                        .passed()
                        .notes())
                .anyMatch(note -> note.contains("refers to the source tree"));
        assertThat(project.path("tool")).exists();
    }

    @Test
    void aUseOfTheBrokenPackageSpoilsNothingInTheProject() {
        project.write("input", "text");
        consume(INSTALL + "use: cat input && sh \"$PREFIX/tool\" > result || { rm input; exit 1; }")
                .passed();
        assertThat(project.path("input")).exists();
        assertThat(project.path("result")).hasContent("hi");
    }

    @Test
    void keysThatDoNotGoTogetherAreRefused() {
        assertThat(consume(INSTALL).refused()).contains("'use' is missing");
        assertThat(consume(INSTALL + USE + "samples: A.java").refused()).contains("goes with 'maven'");
        assertThat(consume(INSTALL + USE + "env: {PREFIX: elsewhere}").refused())
                .contains("PREFIX must stay");
    }

    static class UserTests {
        @AssayTest
        void theInstalledPomCanBeRead(Assay assay) {
            assay.check(Consumer.install(Command.of("cp", "pom.xml", "${PREFIX}"))
                    .use(Command.of("grep", "artifactId", "${PREFIX}/pom.xml"))
                    .mustFail(Command.of("cat", "${PREFIX}/secret"), "secret"));
        }
    }

    @Test
    void inJUnitItRunsTheSameWay() {
        assertThat(Jupiter.method(temp, UserTests.class, "theInstalledPomCanBeRead")
                        .passed()
                        .summary())
                .isEqualTo("1 installed file, 1 use, 1 refusal; caught the loss of pom.xml; proof: subject");
    }
}
