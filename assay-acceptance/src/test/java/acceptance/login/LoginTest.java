package acceptance.login;

import static org.assertj.core.api.Assertions.assertThat;

import acceptance.doors.InProject;
import acceptance.doors.Run;
import dev.assay.Login;
import dev.assay.Step;
import dev.assay.internal.files.Folders;
import dev.assay.internal.result.Result;
import dev.assay.internal.result.Verdict;
import dev.assay.resilience.ByteScript;
import dev.assay.resilience.Resilience;
import dev.assay.resilience.Scenario;
import dev.assay.soak.Soak;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import testkit.FakeCheck;

class LoginTest extends InProject {
    private static final String BEARER = """
            login:
              steps:
                - path: /session
                  body: '{"user": "ann", "password": "${PASSWORD}"}'
                  take: {token: $.data.token}
              headers: {Authorization: "Bearer {{token}}"}
            """;
    private static final String RESILIENCE =
            "gate: resilience\nscenarios: [duplicate-keys]\ndeadline: 1m\nwaive-control: it takes a deadline\n";
    private static final String SOAK = "gate: soak\ncycles: 12\nwarm-up: 1\ngauges: {level: [echo, 1]}\n";

    static Stream<String> recipes() {
        return Stream.of(BEARER, """
                login:
                  basic: ann:${PASSWORD}
                """, """
                login:
                  headers: {X-API-Key: "${API_KEY}"}
                """, """
                login:
                  steps:
                    - path: /login
                      take: {csrf: {pattern: 'name="csrf" value="([^"]+)"'}}
                    - path: /login
                      body: user=ann&password=${PASSWORD}&csrf={{csrf}}
                      expect-status: 302
                """, """
                login:
                  url: http://127.0.0.1:${AUTH_PORT}
                  steps:
                    - path: /oauth/token
                      basic: tests:${CLIENT_SECRET}
                      body: grant_type=client_credentials&scope=orders
                      take: {token: $.access_token}
                  headers: {Authorization: "Bearer {{token}}"}
                """);
    }

    private Run check(GuardedServer server, String path, String keys, String... flags) {
        String env = "env: {PASSWORD: &p '%s', API_KEY: *p, CLIENT_SECRET: *p, AUTH_PORT: %d}\n"
                .formatted(GuardedServer.PASSWORD, server.port());
        return project.check("url: " + server.url() + path + "\n" + env + keys, flags);
    }

    private static long measure(Result result, String name) {
        return Objects.requireNonNull(result.measures().get(name), name).longValue();
    }

    @ParameterizedTest
    @MethodSource("recipes")
    @Tag("slow")
    void eachRecipeGetsInAndRenewsWhatExpires(String login) throws IOException {
        try (GuardedServer server = GuardedServer.plain()) {
            Result result = check(server, "/private", RESILIENCE + login).passed();

            assertThat(measure(result, "login_renewals")).isEqualTo(login.contains("steps") ? 1 : 0);
            // A renewal comes from the honest client's address, which the others have not used up.
            assertThat(server.loginSources().contains("127.0.0.2"))
                    .isEqualTo(login.contains("steps") && OS.LINUX.isCurrentOs());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {RESILIENCE, SOAK})
    void aFailedLoginIsVoidWithItsStepAndStatus(String gate) throws IOException {
        try (GuardedServer server = GuardedServer.plain()) {
            Run run = check(
                    server, "/private", gate, "--set", "it:login={steps: [{path: /login}, {path: /session, body: x}]}");

            assertThat(run.voided().summary()).contains("step 2 (POST /session)", "status 403");
        }
    }

    @Test
    void aSecond401InARowIsAFailure() throws IOException {
        try (GuardedServer server = GuardedServer.plain()) {
            Result result = check(server, "/never", SOAK + BEARER).failed();

            assertThat(result.findings())
                    .singleElement()
                    .satisfies(found -> assertThat(found.message()).endsWith("status 401"));
            assertThat(measure(result, "login_renewals")).isOne();
        }
    }

    @Test
    void aFindingNamesItsStepAndNoFileHoldsTheToken() throws IOException {
        try (GuardedServer server = GuardedServer.plain()) {
            Run run = check(
                    server,
                    "",
                    SOAK + BEARER + "journey: {a: {path: /never, expect-status: 401}, pay: {path: /broken}, z: {}}");

            assertThat(run.output())
                    .contains("cycle 1 failed in the step 'pay': the answer had status 500", "no luck for ***");
            assertThat(List.of("pay.requests", "z.requests", "login_renewals"))
                    .map(name -> measure(run.failed(), name))
                    .containsExactly(1L, 0L, 0L);
            for (Path file : Folders.files(run.folder())) {
                assertThat(file).content().doesNotContain(GuardedServer.TOKEN);
            }
        }
    }

    @Test
    @Tag("slow")
    void aStepHasItsOwnBudgetAndMustNotMeetAWall() throws IOException {
        try (GuardedServer server = GuardedServer.plain()) {
            Run slow = check(server, "", SOAK + BEARER + "journey: {wide: {max: 1h}, tight: {p50: 1us}}");
            Run walled = check(server, "", SOAK + BEARER + "journey: {open: {}, shut: {path: /walled/page}}");

            assertThat(slow.failed().findings())
                    .singleElement()
                    .satisfies(found -> assertThat(found.message()).startsWith("p50 of 'tight' is"));
            assertThat(walled.voided().summary()).contains("redirects", "in the step 'shut'");
        }
    }

    @Test
    void aTokenThatAJourneyTookForItselfIsMaskedInItsFinding() throws IOException {
        try (GuardedServer server = GuardedServer.plain()) {
            Run run = check(server, "", SOAK + """
                journey:
                  enter: {path: /session, body: '{"password": "${PASSWORD}"}', take: {token: $.data.token}}
                  pay: {path: /broken, headers: {Authorization: "Bearer {{token}}"}}
                """);

            assertThat(run.output()).contains("no luck for").doesNotContain(GuardedServer.TOKEN);
        }
    }

    @Test
    @Tag("slow")
    void aSoakWhoseSessionEndsInALoginPageHalfwayIsVoid() throws IOException {
        try (GuardedServer server = GuardedServer.plain()) {
            assertThat(check(server, "/lapsing/page", SOAK + BEARER).voided().summary())
                    .contains("the login did not last");
        }
    }

    @Test
    @Tag("slow")
    void aJourneyInJavaHasARowForEachStep() throws Exception {
        try (GuardedServer server = GuardedServer.plain()) {
            String url = server.url();
            Login login = Login.of(Step.of("POST", "/session")
                            .body("{\"user\": \"ann\", \"password\": \"${PASSWORD}\"}")
                            .take("token", "$.data.token"))
                    .header("Authorization", "Bearer {{token}}");

            Soak checkout = Soak.url(url)
                    .login(login)
                    .step(
                            "create",
                            Step.of("POST", "/orders")
                                    .body("{\"item\": {{counter}}}")
                                    .take("id", "$.id"))
                    .step("read", Step.of("GET", "/orders/{{id}}").p99(Duration.ofSeconds(10)))
                    .step("delete", Step.of("DELETE", "/orders/{{id}}").expectStatus(204));

            Result result = FakeCheck.run(
                    checkout.env("PASSWORD", GuardedServer.PASSWORD).cycles(20).gauge("level", () -> 1), temp);

            assertThat(result.verdict()).as(result.summary()).isEqualTo(Verdict.PASS);
            assertThat(measure(result, "login_renewals")).isOne();
            assertThat(result.exhibits().get(0).rows())
                    .map(row -> row.get(0))
                    .containsExactly("create", "read", "delete");
        }
    }

    @Test
    @Tag("slow")
    void aServiceIsReadyOverHttpsWithACertificateOfItsOwn() throws Exception {
        try (GuardedServer server = GuardedServer.secure(temp)) {
            String service =
                    "service: {run: [sleep, 600], ready: 'https://127.0.0.1:%d/login'}\n".formatted(server.port());

            // Only a check whose service is ready gets as far as this answer.
            assertThat(check(server, "/never", SOAK + service + "ca: ca.pem").output())
                    .contains("had status 401");
        }
    }

    @Test
    @Tag("slow")
    void soakAndResilienceSpeakHttpsToAServerThatTheyTrust() throws Exception {
        try (GuardedServer server = GuardedServer.secure(temp)) {
            check(server, "", SOAK + BEARER + "ca: ca.pem\njourney: {a: {path: /private, expect-body: ok}}")
                    .passed();
            check(server, "/private", SOAK + BEARER + "ca: ca.pem").passed();
            assertThat(check(server, "/private", SOAK).voided().summary()).contains("not trusted");
            assertThat(check(server, "/private", RESILIENCE).voided().summary()).contains("not trusted");

            Resilience rude = Resilience.of(server.url() + "/private")
                    .login(Login.of().basic("ann", GuardedServer.PASSWORD))
                    .ca(temp.resolve("ca.pem"))
                    .body("x".repeat(40_000))
                    .scenarios(Scenario.SILENT, Scenario.DRIP_BODY, Scenario.FLOOD)
                    .byteScript(
                            "plain",
                            ByteScript.connect()
                                    .send("GET /private HTTP/1.1\r\n\r\n")
                                    .expect("401"))
                    .clients(4)
                    .rounds(1)
                    .floodMessages(10)
                    .answersFlood()
                    .wellFormed()
                    .deadline(Duration.ofMinutes(1));
            Result result = FakeCheck.run(rude, temp);

            assertThat(result.verdict()).as(result.toString()).isEqualTo(Verdict.PASS);
        }
    }
}
