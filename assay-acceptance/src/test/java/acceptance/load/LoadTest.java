package acceptance.load;

import static acceptance.load.Servers.NO_CONTROL;
import static acceptance.load.Servers.URL;
import static acceptance.load.Servers.measure;
import static org.assertj.core.api.Assertions.assertThat;

import acceptance.doors.InProject;
import acceptance.doors.Jupiter;
import acceptance.doors.Project;
import acceptance.doors.Run;
import dev.assay.Command;
import dev.assay.Login;
import dev.assay.Service;
import dev.assay.Step;
import dev.assay.internal.files.Folders;
import dev.assay.internal.files.TreeCopy;
import dev.assay.internal.result.ControlResult;
import dev.assay.internal.result.Exhibit;
import dev.assay.internal.result.Result;
import dev.assay.internal.result.SavedFinding;
import dev.assay.internal.settings.Settings;
import dev.assay.internal.text.Json;
import dev.assay.junit.Assay;
import dev.assay.junit.AssayTest;
import dev.assay.load.Load;
import dev.assay.load.Request;
import dev.assay.load.internal.judge.LoadJudge;
import dev.assay.load.internal.observation.LoadObservation;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class LoadTest extends InProject {

    @Test
    void passesOnceEachBudgetHasCaughtItsFaultAndKeepsTheWarmUpAndControlsOutOfTheFigures() throws IOException {
        Run run = Servers.node(project, "/echo", """
                rate: 100
                warm-up: 200ms
                duration: 500ms
                p50: 400ms
                min-throughput: 20
                max-errors: 5%
                """);
        Result result = run.passed();
        assertThat(result.summary()).startsWith("50 requests").contains("would catch a slowdown of");
        assertThat(result.controls()).hasSize(4).allMatch(ControlResult::caught);
        assertThat(result.summary()).endsWith("proof: subject");
        assertThat(result.measures())
                .containsKeys("p95_ms", "p50_fires_at_x", "throughput_fires_at_x", "resident_bytes");
        assertThat(measure(result, "errors")).isZero();
        assertThat(Files.readAllLines(project.path("seen.txt"))).hasSizeGreaterThan(50);

        LoadObservation saved =
                Json.read(Files.readString(run.folder().resolve("logs/it/observation.json")), LoadObservation.class);
        assertThat(new LoadJudge(Settings.NONE).judge(saved).measures().get("p99_ms"))
                .isEqualTo(measure(result, "p99_ms"));
    }

    @Test
    void aStallReachesThePercentilesOfEveryRequestThatWasDueDuringIt() {
        Run run = Servers.node(project, "/stall?at=100", "rate: 200\nconnections: 1\nduration: 2s\np95: 200ms");
        Result result = run.failed();
        assertThat(measure(result, "requests")).isEqualTo(400);
        assertThat(measure(result, "p95_ms")).isGreaterThan(880);
        assertThat(result.exhibits()).extracting(Exhibit::title).contains("Latency by second", "Latency histogram");
    }

    @Test
    void aStallReachesThePercentilesOfAFlatOutRunToo() {
        Result result = Servers.node(project, "/stall?at=200", "connections: 1\nduration: 2s\np99: 300ms")
                .failed();
        assertThat(result.notes()).anyMatch(note -> note.contains("stalled"));
    }

    @Test
    void aJourneyIsCountedAndReportedByItsSteps() {
        Result result = Servers.nginx(project, "", URL, """
                login: {headers: {Authorization: Bearer 0123456789abcdef}}
                duration: 500ms
                connections: 2
                journey:
                  create: {path: /orders, body: '{"item": 7}', expect-status: 201, take: {id: $.id}}
                  read: {path: "/orders/{{id}}", expect-body: '"id": {{id}},', p99: 10s}
                  delete: {method: DELETE, path: "/orders/{{id}}", expect-status: 204}
                """).passed();

        assertThat(result.summary()).contains("journey");
        assertThat(measure(result, "delete.requests")).isEqualTo(measure(result, "journeys"));
        assertThat(result.exhibits())
                .filteredOn(exhibit -> exhibit.title().equals("By step"))
                .flatMap(Exhibit::rows)
                .extracting(row -> row.get(0))
                .containsExactly("create", "read", "delete", "whole journey");
    }

    @Test
    void aSaturatedGeneratorIsNotBlamedOnTheServer() {
        Run run = Servers.nginx(project, "", URL, """
                rate: 10000000
                connections: 256
                threads: 1
                request-timeout: 100ms
                duration: 1s
                p99: 1ms
                """);
        assertThat(run.voided().summary()).startsWith("the generator fell behind");
        assertThat(measure(run.voided(), "requests")).isEqualTo(10_000_000);
    }

    @Test
    void failsAServiceThatKeepsSpinningAfterTheLoad() {
        Project.needs("node");
        String run = "node '" + Servers.SCRIPTS.resolve("server.js") + "' & wait";
        Result result = Servers.check(project, run, URL + "/spin", """
                rate: 20
                idle: 500ms
                idle-cpu: 5%
                active-cpu: 1%
                max-memory: 10MiB
                """).failed();
        assertThat(result.findings())
                .extracting(SavedFinding::kind)
                .containsExactly("active-cpu", "memory", "idle-cpu");
        assertThat(result.findings().get(2).message()).startsWith("idle CPU after the load");
    }

    @Test
    void sweepsOverConnections() {
        Result result = Servers.nginx(project, "", URL, "sweep: true\nduration: 250ms\n" + NO_CONTROL)
                .passed();
        double sum = Stream.of(1, 2, 4, 8, 16)
                .mapToDouble(count -> measure(result, "c" + count + ".requests"))
                .sum();
        assertThat(measure(result, "requests")).isEqualTo(sum);
    }

    @Test
    void searchesForTheHighestRateThatTheServiceKeepsUpWith() {
        Run run = Servers.node(project, "/queue", "search: true\nrate: 40\nduration: 500ms\n" + NO_CONTROL);
        assertThat(measure(run.passed(), "max_rate_per_s")).isBetween(10.0, 60.0);
    }

    @ParameterizedTest
    @CsvSource({"5, 80, 1", "80, 5, 0"})
    void comparesTwoServices(int old, int current, int exit) {
        Project.needs("node");
        Run run = project.run(
                """
                services:
                  old: {run: NODE, ready: 'tcp://127.0.0.1:${PORT}', env: {DELAY_MS: OLD}}
                  new: {run: NODE, ready: 'tcp://127.0.0.1:${PORT}', env: {DELAY_MS: NEW}}
                checks:
                  it:
                    gate: load
                    service: new
                    baseline: old
                    url: http://127.0.0.1:${PORT}/
                    rate: 100
                    warm-up: 100ms
                    duration: 400ms
                """.replace("OLD", "" + old).replace("NEW", "" + current).replace("NODE", Servers.NODE));
        Result result = exit == 0 ? run.passed() : run.failed();
        assertThat(measure(result, "slowdown") > 1).isEqualTo(current > old);
    }

    @Test
    void keepsSecretsFromTheEnvironmentAndTheCsvFileOutOfTheRunFolder() throws IOException {
        project.write("users.csv", "id,jwt\n1,first/jwt\n2,second/jwt\n");

        Run run = Servers.node(project, "/echo?id={{id}}&again={{jwt}}", """
                env: {SHARED: from-the-env}
                csv: users.csv
                headers: {X-Token: '{{jwt}}'}
                body: '${SHARED}'
                expect-body: absent
                rate: 10
                warm-up: 0
                connections: 1
                """);

        run.failed();
        assertThat(Files.readAllLines(project.path("seen.txt")))
                .containsExactly(
                        "POST /echo?id=1&again=first%2Fjwt first/jwt from-the-env",
                        "POST /echo?id=2&again=second%2Fjwt second/jwt from-the-env");
        assertThat(run.folder().resolve("logs/it/service.out")).content().contains("id=2&again=*** *** ***");
        String[] secrets = {"/jwt", "%2Fjwt", "from-the-env"};
        assertThat(run.output()).doesNotContain(secrets);
        assertThat(Folders.files(run.folder()))
                .allSatisfy(file -> assertThat(file).content().doesNotContain(secrets));
    }

    @Test
    void theExampleRuns() throws IOException {
        Project.needs("python3");
        TreeCopy.copy(Project.CHECKOUT.resolve("examples/load"), temp, path -> path.endsWith("target"));
        Run run = project.assay("run", "--set", "files.mix:warm-up=0", "--set", "files.latency:warm-up=0");
        assertThat(run.exit()).as(run.output()).isZero();
        assertThat(measure(run.check("files.mix"), "page.requests")).isEqualTo(45);
    }

    @Test
    void givesEachVerdictFromJUnit() {
        Project.needs("node");
        String brief = "set=api:warm-up=0";
        assertThat(measure(Jupiter.method(temp, Checks.class, "keepsItsBudget").passed(), "requests"))
                .isEqualTo(100);
        assertThat(Jupiter.method(temp, Checks.class, "mix", brief).failed().summary())
                .contains("status 500 (5)");
        Jupiter.method(temp, Checks.class, "loose", brief).voided();
        assertThat(Jupiter.method(temp, Checks.class, "journey", brief).failed().summary())
                .contains("'fail'", "status 503 (20)");
    }

    static class Checks {
        private final String script = Servers.SCRIPTS.resolve("server.js").toString();
        private final Service api = Service.of(Command.of("node", script), "tcp://127.0.0.1:${PORT}");
        private final Load brief =
                Load.of(URL).named("api").service(api).rate(100).duration(Duration.ofMillis(200));

        @AssayTest
        void keepsItsBudget(Assay assay) {
            assay.check(Load.of("http://127.0.0.1:${PORT}/")
                    .service(api)
                    .rate(200)
                    .duration(Duration.ofMillis(500))
                    .p99(Duration.ofSeconds(2)));
        }

        @AssayTest
        void mix(Assay assay) {
            assay.check(brief.request("good", Request.of("GET", "/").weight(3))
                    .request("bad", Request.of("GET", "/status?code=500")));
        }

        @AssayTest
        void journey(Assay assay) {
            assay.check(brief.login(Login.of(Step.of("GET", "/").takePattern("token", "h(ello)"))
                            .header("X-Token", "{{token}}"))
                    .step("fine", Step.of("POST", "/status?code=200"))
                    .step("fail", Step.of("GET", "/status?code=503")));
        }

        @AssayTest
        void loose(Assay assay) {
            assay.check(brief.mustCatch(2));
        }
    }
}
