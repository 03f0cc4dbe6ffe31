package acceptance.core;

import static org.assertj.core.api.Assertions.assertThat;

import acceptance.doors.InProject;
import acceptance.doors.Project;
import acceptance.doors.Run;
import dev.assay.internal.result.Result;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommonKeysTest extends InProject {
    private static final String SERVER = "python3 -m http.server --bind 127.0.0.1 \"$PORT\"";

    @Test
    void handedOverFoldersExistAndStartEmptyAndListsAreExpandedWithoutAShell() {
        project.script(
                "t",
                "[ -d \"$1\" ] && [ -z \"$(ls -A \"$OUT\")$(ls -A \"$PREFIX\")\" ] && [ \"$PORT\" -gt 0 ] && echo \"ok $2\"");
        project.check("gate: harness\nrun: [./t, '${OUT}', '${UNSET_NAME:-$(id)}']\nexpect: [$(id)]")
                .passed();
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
