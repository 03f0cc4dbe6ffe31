package dev.assay.contract.internal.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.contract.http.Response;
import dev.assay.contract.internal.ContractGate;
import dev.assay.contract.internal.Models;
import dev.assay.contract.internal.model.ApiModel;
import dev.assay.contract.internal.model.MemberPath;
import dev.assay.contract.internal.model.Message;
import dev.assay.contract.internal.model.Operation;
import dev.assay.contract.internal.model.Value.Obj;
import dev.assay.contract.internal.model.Value.Str;
import dev.assay.contract.internal.model.Violation;
import dev.assay.contract.internal.server.ProbeRequest.Intent;
import dev.assay.contract.internal.spec.ServerFindingKind;
import dev.assay.experiment.Finding;
import dev.assay.experiment.Judgement;
import dev.assay.internal.http.HttpSession;
import dev.assay.internal.http.Url;
import dev.assay.internal.secrets.Secrets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import testkit.FakeCheck;

class ServerJudgeTest {
    private static final ApiModel MODEL = Models.read("""
            openapi: 3.1.0
            servers: [{url: /v1}]
            security: [{token: []}]
            components: {securitySchemes: {token: {type: http, scheme: bearer}}}
            paths:
              /items:
                get:
                  operationId: list
                  parameters: [{name: q, in: query}]
                  responses:
                    '200':
                      headers: {X-Total: {required: true, schema: {type: integer}}}
                      content: {application/json: {schema: {properties: {price: {type: integer}}}}}
                    4XX: {}
            """);
    private static final Operation LIST = MODEL.operations().get(0);

    private static RequestCredentials credentials;

    @BeforeAll
    static void readCredentials(@TempDir Path folder) throws Exception {
        try (FakeCheck check = new FakeCheck(new ContractGate(), "auth: {token: open-sesame}", folder)) {
            credentials =
                    new RequestCredentials(MODEL, check.context(), Url.parse("http://127.0.0.1", HttpSession.SCHEMES));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            VALID | 200 | json | 1 | {"price": 1} | |
            VALID | 404 | json | 1 | {} | |
            VALID | 503 | json | 1 | {} | server-error | answered 503
            VALID | 302 | json | 1 | {} | undocumented-status | answered 302, where the model has 200, 4XX
            VALID | 200 | html | 1 | {} | undocumented-content-type | the content type is application/html
            VALID | 200 | json |   | {} | response-header | the header X-Total is missing
            VALID | 200 | json | x | {} | response-header | the header X-Total is a string, not an integer
            VALID | 200 | json | 1 | {"price": "1"} | response-body | body.price is a string, not an integer
            VALID | 200 | json | 1 | { | response-body | the body is not JSON
            VALID | 422 | json | 1 | {} | valid-rejected | rejected a valid request with 422
            VALID | 422 | json | 1 | "that name is already taken" | |
            INVALID | 422 | json | 1 | {} | |
            INVALID | 200 | json | 1 | {} | invalid-accepted | accepted a request whose q is too long
            OTHER_METHOD | 501 | html | | {} | |
            OTHER_METHOD | 200 | html | | {} | unsupported-method | is not in the model, but answered 200
            NO_CREDENTIALS | 302 | html | | {} | |
            NO_CREDENTIALS | 200 | html | | {} | auth-ignored | with no credentials
            WRONG_CREDENTIALS | 200 | html | | {} | auth-ignored | with wrong credentials
            AFTER_CREATE | 410 | json | 1 | {} | missing-after-create | for a resource that was just created
            AFTER_DELETE | 404 | json | 1 | {} | |
            AFTER_DELETE | 200 | json | 1 | {} | present-after-delete | for a resource that was just deleted
            """)
    void eachAnswerIsOneFindingOfItsKindOrNone(
            Intent intent,
            int status,
            String type,
            @Nullable String total,
            String body,
            @Nullable String kind,
            @Nullable String message) {
        Map<String, List<String>> headers = new HashMap<>(Map.of("Content-Type", List.of("application/" + type)));
        Optional.ofNullable(total).ifPresent(value -> headers.put("X-Total", List.of(value)));
        ProbeRequest probe = intent == Intent.INVALID
                ? probe("a").breaking(new Violation(MemberPath.ROOT.member("q"), "too-long", "is too long"))
                : probe("a").meant(intent);

        List<Finding> findings = judge(
                        Set.of(),
                        200,
                        new ProbeExchange(probe, new Response(status, headers, body.getBytes(UTF_8)), ""))
                .findings();

        assertThat(findings)
                .map(Finding::kind)
                .isEqualTo(Stream.ofNullable(kind).toList());
        assertThat(findings)
                .allSatisfy(finding ->
                        assertThat(finding.message()).startsWith("GET /items ").contains(message));
    }

    @Test
    void oneCauseIsOneFindingWithItsSmallestRequest() {
        assertThat(judge(Set.of(), 200, crash("longer"), crash("a"), crash("long"))
                        .findings())
                .map(finding -> finding.details().get("curl"))
                .singleElement()
                .asString()
                .contains("/items?q=a", "${ASSAY_AUTH_TOKEN}")
                .doesNotContain("open-sesame");
    }

    @Test
    void aKindThatIsTurnedOffIsNotFoundAndANoteSaysSo() {
        Judgement judgement = judge(Set.of(ServerFindingKind.SERVER_ERROR), 200, crash("a"));

        assertThat(judgement.findings()).isEmpty();
        assertThat(judgement.notes()).containsExactly("turned off: server-error");
    }

    @ParameterizedTest
    @CsvSource({"401, ASSAY_AUTH_TOKEN", "404, paths start at /v1"})
    void anOperationThatNeverSucceededIsADoubtWithItsRemedy(int status, String remedy) {
        assertThat(judge(Set.of(), status).doubts()).singleElement().satisfies(doubt -> {
            assertThat(doubt.reason()).isEqualTo("GET /items (list, answered " + status + ") never succeeded");
            assertThat(doubt.remedy()).contains(remedy);
        });
    }

    private static ProbeRequest probe(String query) {
        Message input = new Message(LIST.inputs().get(0), Obj.EMPTY.with("q", new Str(query)));
        return new ProbeRequest(LIST, Intent.VALID, input, MODEL.protocol().write(LIST, input), null, List.of());
    }

    private static ProbeExchange crash(String query) {
        return new ProbeExchange(probe(query), new Response(500, Map.of(), new byte[0]), "");
    }

    private static Judgement judge(Set<ServerFindingKind> ignored, int usualStatus, ProbeExchange... exchanges) {
        Secrets secrets = new Secrets();
        ServerObservation.Reach reach =
                new ServerObservation.Reach(LIST, Map.of(usualStatus, 1), usualStatus == 200, false, "");
        return new ServerJudge(
                        new ServerFindings(
                                new ExchangeRules(MODEL.protocol(), ignored),
                                new CurlCommand("http://127.0.0.1", credentials, secrets),
                                secrets,
                                Set.of()),
                        MODEL.basePath())
                .judge(new ServerObservation(
                        List.of(reach), List.of(exchanges), false, 1, 1, List.of(), 0, false, List.of()));
    }
}
