package acceptance.core;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import acceptance.doors.InProject;
import acceptance.doors.Project;
import acceptance.doors.Run;
import dev.assay.internal.result.Result;
import dev.assay.internal.result.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class ProcessTest extends InProject {
    /** Leaves a grandchild behind whose shell has exited, and which holds both pipes open. */
    private static final String ORPHAN = "sh -c 'sleep 600 & echo $! > pid.new'; mv pid.new pid; ";

    /** A zombie has ended, though nothing in a container may ever collect it. */
    private void awaitEndOfOrphan() throws Exception {
        long pid = Long.parseLong(Files.readString(project.path("pid")).strip());
        Project.await(() -> ProcessHandle.of(pid)
                .flatMap(process -> process.info().command())
                .isEmpty());
    }

    private Process startThreeChecks() throws Exception {
        project.write("assay.yaml", """
                checks:
                  fails: {gate: harness, run: echo fail a; exit 1}
                  hangs: {gate: harness, run: "%s sleep 600", after: touch cleaned, timeout: 10m}
                  later: {gate: harness, run: echo ok a}
                """.formatted(ORPHAN));
        Process assay = project.spawn("run", "--out", "out");
        Project.await(() -> Files.exists(project.path("pid")));
        return assay;
    }

    @Test
    void aGrandchildThatHoldsThePipeNeitherHangsTheRunNorOutlivesIt() throws Exception {
        project.check("gate: harness\nrun: " + ORPHAN + "echo ok a").passed();
        awaitEndOfOrphan();
    }

    @Test
    @Tag("slow")
    void aTimeoutEndsTheWholeGroup() throws Exception {
        project.check("gate: harness\ntimeout: 2s\nrun: " + ORPHAN + "trap '' TERM; sleep 600")
                .failed();
        awaitEndOfOrphan();
    }

    @Test
    void aChildThatLeavesTheGroupWithThePipeDoesNotHangTheRun() throws Exception {
        Project.needs("setsid");
        try {
            project.check(
                            "gate: harness\nrun: setsid sh -c 'echo $$ > pid; exec sleep 600' & while [ ! -s pid ]; do sleep 0.05; done; echo ok a")
                    .passed();
        } finally {
            ProcessHandle.of(
                            Long.parseLong(Files.readString(project.path("pid")).strip()))
                    .ifPresent(ProcessHandle::destroy);
        }
    }

    @Test
    void anInterruptCleansUpAndLeavesAVoidForEachCheckThatDidNotFinish() throws Exception {
        Process assay = startThreeChecks();
        assay.destroy();
        assertThat(assay.waitFor()).isNotZero();
        awaitEndOfOrphan();
        assertThat(project.path("cleaned")).exists();
        assertThat(new Run(1, "", project.path("out")).report().checks())
                .extracting(check -> check.verdict() + " " + check.summary())
                .containsExactly("FAIL a failed", "VOID cut short: Assay was interrupted", "VOID never started");
    }

    @Test
    @Tag("slow")
    void aKilledRunLeavesNoOrphanAndLosesNoFailure() throws Exception {
        startThreeChecks().destroyForcibly().waitFor();
        awaitEndOfOrphan();
        assertThat(new Run(1, "", project.path("out")).report().checks())
                .extracting(Result::verdict)
                .containsExactly(Verdict.FAIL, Verdict.VOID, Verdict.VOID);
    }

    @Test
    @Tag("slow")
    void aFloodOnBothStreamsBlocksNothingAndLeavesBoundedLogs() throws IOException {
        Run run = project.check(
                "gate: harness\nrun: echo first; head -c 50000000 /dev/zero >&2; yes noise | head -c 20000000; echo; echo ok last");
        Path logs = run.folder().resolve(run.passed().logs());
        assertThat(Files.size(logs.resolve("run.err"))).isLessThan(1_100_000);
        assertThat(logs.resolve("run.out"))
                .content()
                .hasSizeLessThan(1_100_000)
                .startsWith("first")
                .contains("MiB left out]")
                .endsWith("ok last\n");
    }

    @Test
    void hostileBytesStayTextInEveryReport() throws Exception {
        project.write("said", "fail <a>&: \u001b[31m \u0000 ]]> \"\uFFFE\u202E".getBytes(UTF_8));
        Run run = project.check("gate: harness\nrun: cat said; printf '\\355\\240\\200'; exit 1");
        assertThat(run.output()).doesNotContain("\u001b", "\u0000", "\u202E").contains("\\u202e");
        String message = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(run.folder().resolve("junit.xml").toFile())
                .getElementsByTagName("failure")
                .item(0)
                .getAttributes()
                .getNamedItem("message")
                .getNodeValue();
        assertThat(message).isEqualTo("FAIL: " + run.failed().summary()).contains("<a>&", "]]>");
    }

    @Test
    void aTurkishLocaleChangesNoWordOrFigure() {
        Locale usual = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag("tr-TR"));
        try {
            Run run = project.check(
                    "gate: harness\ntimeout: 1.5MIN\nprotocol: OK-FAIL\nrun: seq 1500 | sed 's/^/ok /'",
                    "--profile",
                    "QUICK");
            assertThat(run.passed().summary()).startsWith("1,500 tests");
            assertThat(run.folder().resolve("junit.xml")).content().containsPattern("time=\"\\d+\\.\\d{3}\"");
        } finally {
            Locale.setDefault(usual);
        }
    }
}
