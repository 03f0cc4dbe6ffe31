package acceptance.core;

import static org.assertj.core.api.Assertions.assertThat;

import acceptance.doors.Project;
import acceptance.doors.Run;
import dev.assay.internal.result.Result;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommonKeysTest {
    private static final String SERVER = "python3 -m http.server --bind 127.0.0.1 \"$PORT\"";

    @TempDir
    Path temp;

    private Project project;

    @BeforeEach
    void makeProject() {
        project = new Project(temp);
    }

    @Test
    void afterRunsEvenWhenTheCheckFails() {
        project.check(
                        "gate: harness\nbefore: echo 1 >> log\nrun: echo 2 >> log; echo fail a; exit 1\nafter: echo 3 >> log")
                .failed();
        assertThat(project.path("log")).hasContent("1\n2\n3");
    }

    @ParameterizedTest
    @ValueSource(strings = {"requires", "before", "after"})
    void voidWhenAStepFails(String key) {
        Result result = project.check("gate: harness\nrun: echo ok a\n" + key + ": echo no docker >&2; exit 4")
                .voided();
        assertThat(result.summary()).isEqualTo("'" + key + "' exited with status 4");
        assertThat(result.advice().get(0)).endsWith("no docker");
    }

    @Test
    void handedOverFoldersExistAndStartEmptyAndListsAreExpandedWithoutAShell() {
        project.script(
                "t",
                "[ -d \"$1\" ] && [ -z \"$(ls -A \"$OUT\")$(ls -A \"$PREFIX\")\" ] && [ \"$PORT\" -gt 0 ] && echo \"ok $2\"");
        project.check("gate: harness\nrun: [./t, '${OUT}', '${UNSET_NAME:-$(id)}']\nexpect: [$(id)]")
                .passed();
    }

    @Test
    void aKnownFindingIsReportedWithoutFailingAndFlaggedOnceItStops() {
        String failing = "gate: harness\ngaps: [no IPv6]\nrun: echo ok a; echo fail b; exit 1\n";
        String known =
                "known: {'" + project.check(failing).failed().findings().get(0).id() + "': waiting for upstream}";
        assertThat(project.check(failing + known).output())
                .startsWith("PASS")
                .contains("b failed (waiting for upstream)", "gap     no IPv6");
        assertThat(project.check("gate: harness\nrun: echo ok b\n" + known)
                        .passed()
                        .notes()
                        .get(0))
                .contains("no longer occurs");
    }

    @Test
    void servicesStartInOrderOnFreePortsAndASharedOneStartsOnce() {
        Project.needs("python3");
        Run run = project.run("""
                services:
                  db: {run: 'echo db >> log; exec SERVER', ready: 'tcp://127.0.0.1:${PORT}', shared: true}
                  api: {run: 'echo api >> log; exec SERVER', ready: 'http://127.0.0.1:${PORT}/', needs: [db]}
                checks:
                  a: &check {gate: harness, service: api, run: '[ "$PORT" != "$PORT_DB" ] && [ -n "$PORT_DB" ] && echo ok a'}
                  b: *check
                """.replace("SERVER", SERVER));
        assertThat(run.exit()).as(run.output()).isZero();
        assertThat(project.path("log")).hasContent("db\napi\napi");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            echo port taken; exit 1 | 1m    | exited with status 1 before it was ready
            sleep 600               | 200ms | was not ready after 200 ms
            """)
    void voidWhenTheServiceNeverComesUp(String run, String limit, String reason) {
        String service =
                "service: {run: '" + run + "', ready: 'tcp://127.0.0.1:${PORT}', ready-timeout: " + limit + "}";
        assertThat(project.check("gate: harness\nrun: echo ok a\n" + service)
                        .voided()
                        .summary())
                .contains(reason);
    }

    @Test
    void aSanitizerReportThatAServicePrintsAsItStopsIsAFinding() {
        Project.needs("python3");
        project.write(
                "report",
                "==7==ERROR: LeakSanitizer: detected memory leaks\n    #0 0x4 in malloc (/a/b+0x1)\n    #1 0x5 in accept_one /src/net.c:9:3\n");
        project.script("server", "trap 'cat report >&2; exit' TERM\n" + SERVER + " &\nwait");
        Result result = project.check(
                        "gate: harness\nrun: echo ok a\nservice: {run: [./server], ready: 'tcp://127.0.0.1:${PORT}'}")
                .failed();
        assertThat(result.summary()).isEqualTo("LeakSanitizer: detected memory leaks in accept_one net.c:9");
    }
}
