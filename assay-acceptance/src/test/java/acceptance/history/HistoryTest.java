package acceptance.history;

import static org.assertj.core.api.Assertions.assertThat;

import acceptance.doors.InProject;
import acceptance.doors.Jupiter;
import acceptance.doors.Project;
import acceptance.doors.Run;
import dev.assay.Command;
import dev.assay.harness.Harness;
import dev.assay.internal.text.Json;
import dev.assay.junit.Assay;
import dev.assay.junit.AssayTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HistoryTest extends InProject {
    private static final String CHECK = "gate: harness\nrun: echo ok a\n";
    private static final String LEDGER = "target/assay/history.jsonl";

    private List<String> rows(String file) throws IOException {
        return Files.readAllLines(project.path(file));
    }

    @Test
    void eachCheckAppendsOneRowAndIsRankedAmongThoseBefore() throws IOException {
        assertThat(project.check(CHECK).passed().rank()).isNull();
        Run second = project.check(CHECK);
        assertThat(second.passed().rank().of()).isEqualTo(2);
        assertThat(second.passed().rank().place()).isBetween(1, 2);
        assertThat(rows(LEDGER)).hasSize(2);
        Map<?, ?> row = Json.read(rows(LEDGER).get(0), Map.class);
        assertThat(row.keySet().toString()).contains("format", "time", "measures", "platform", "load_average");
        assertThat(List.of(row.get("check"), row.get("verdict"), row.get("profile"))
                        .toString())
                .isEqualTo("[it, pass, quick]");
    }

    @Test
    void rowsOfAnotherProfileOrSubjectAreNotCompared() {
        project.check(CHECK).passed();
        assertThat(project.check(CHECK, "--profile", "long").passed().rank()).isNull();
        assertThat(project.check("gate: harness\nrun: echo ok b").passed().rank())
                .isNull();
        assertThat(project.check(CHECK + "timeout: 5m").passed().rank()).isNotNull();
    }

    @Test
    void aRowNamesTheCommit() throws IOException {
        Project.needs("git");
        project.check(CHECK + "before: git init -q && git -c user.name=t -c user.email=t@example.com commit -q"
                        + " --allow-empty -m first && git rev-parse HEAD > head")
                .passed();
        assertThat(rows(LEDGER).get(0)).contains("\"commit\":\"" + rows("head").get(0) + "\"");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{\"format\":1,\"ser", "{\"format\":1}\n", "\0\0\0\n", "[]\n"})
    void aTornRowIsSkippedWithOneWarningAndDoesNotSpoilTheNext(String torn) throws IOException {
        project.check(CHECK).passed();
        Files.writeString(project.path(LEDGER), torn, StandardOpenOption.APPEND);
        Run run = project.check(CHECK);
        assertThat(run.passed().rank().of()).isEqualTo(2);
        assertThat(run.output()).containsOnlyOnce("warning: the history in " + LEDGER + " has a torn row");
        assertThat(project.check(CHECK).passed().rank().of()).isEqualTo(3);
    }

    @Test
    void rowsOfALaterFormatAreLeftAloneAndLineEndingsDoNotMatter() throws IOException {
        project.check(CHECK).passed();
        String row = rows(LEDGER).get(0);
        project.write(LEDGER, "\uFEFF" + row + "\r\n\r\n" + row.replace("\"format\":1", "\"format\":2") + "\r\n");
        Run run = project.check(CHECK);
        assertThat(run.passed().rank().of()).isEqualTo(2);
        assertThat(run.output()).doesNotContain("warning");
    }

    @Test
    void onlyTheEndOfALargeLedgerIsRead() throws IOException {
        project.check(CHECK).passed();
        project.write(LEDGER, "torn\n" + (rows(LEDGER).get(0) + "\n").repeat(20_000));
        Run run = project.check(CHECK);
        assertThat(run.passed().rank().of()).isEqualTo(51);
        assertThat(run.output()).doesNotContain("warning");
    }

    @Test
    void theLedgerCanBeMovedOrTurnedOff() throws IOException {
        project.check(CHECK, "--history", "off").passed();
        project.check(CHECK, "--history", "kept here/runs.jsonl").passed();
        assertThat(project.path(LEDGER)).doesNotExist();
        assertThat(project.path("off")).doesNotExist();
        assertThat(rows("kept here/runs.jsonl")).hasSize(1);
    }

    @Test
    void aLedgerThatCannotBeWrittenIsOnlyAWarning() {
        Run run = project.check(CHECK, "--history", ".");
        run.passed();
        assertThat(run.output()).contains("cannot be kept");
    }

    @Test
    void junitKeepsTheSameLedger() throws IOException {
        String ledger = "history=" + project.path("runs.jsonl");
        Jupiter.method(temp, Tests.class, "echoes", ledger).passed();
        assertThat(Jupiter.method(temp, Tests.class, "echoes", ledger)
                        .passed()
                        .rank()
                        .of())
                .isEqualTo(2);
        assertThat(rows("runs.jsonl")).hasSize(2);
    }

    static class Tests {
        @AssayTest
        void echoes(Assay assay) {
            assay.check(Harness.okFail(Command.shell("echo ok a")));
        }
    }
}
