package dev.assay.contract.internal.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.contract.http.Response;
import dev.assay.contract.internal.RecordingServer;
import dev.assay.internal.result.ControlResult;
import dev.assay.internal.result.Result;
import dev.assay.internal.result.Verdict;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServerControlsTest {
    private static final String MODEL = """
            openapi: 3.1.0
            paths:
              /n:
                METHOD:
                  responses:
                    "200": {description: "", content: {application/json: {schema: SCHEMA}}}
            """;
    private static final String TYPED = "{type: object, properties: {n: {type: integer}}}";

    @TempDir
    Path temp;

    private Result check(RecordingServer server, String method, String schema, String keys) throws Exception {
        return server.check(
                temp, MODEL.replace("METHOD", method).replace("SCHEMA", schema), "operations: '* /n'\n" + keys);
    }

    @ParameterizedTest
    @CsvSource({"get, 1", "post, 0"})
    void aMemberIsAlteredOnTheWireAndOnlyAReadIsSentAgain(String method, int sentAgain) throws Exception {
        try (RecordingServer server = new RecordingServer(request -> RecordingServer.json(200, "{\"n\": 1}"))) {
            Result result = check(server, method, TYPED, "");

            assertThat(result.summary())
                    .endsWith(
                            "caught an altered body.n in a response; proof: instrument (no bug was planted in the server; add 'defects')");
            assertThat(server.requests())
                    .hasSize(result.measures().get("requests").intValue() + sentAgain);
        }
    }

    @Test
    void whatALooseModelLetsThroughIsListedAsMissed() throws Exception {
        try (RecordingServer server = new RecordingServer(request -> RecordingServer.json(200, "{\"n\": 1}"))) {
            ControlResult control =
                    check(server, "get", "{type: object}", "").controls().get(0);

            assertThat(control.missed()).containsExactly("an altered body[\"n\"] in a response");
            assertThat(control.fault()).isEqualTo("the status 418 in a response");
            assertThat(check(server, "get", "{type: object}", "ignore: [undocumented-status, server-error]")
                            .verdict())
                    .isEqualTo(Verdict.VOID);
        }
    }

    @Test
    void aRefusalThatSpeaksOfTheServersStateDoesNotVoidTheCheck() throws Exception {
        String model = "openapi: 3.1.0\npaths: {/n: {get: {parameters: [{name: n, in: query, schema: {enum: [a]}}]}}}";
        try (RecordingServer server =
                new RecordingServer(request -> request.query().matches("|n=a")
                        ? RecordingServer.json(200, "{}")
                        : RecordingServer.json(400, "\"that choice does not exist\""))) {
            Result result = server.check(temp, model, "operations: GET /n");
            assertThat(result.verdict()).as(result.summary()).isEqualTo(Verdict.PASS);
        }
    }

    @Test
    void redirectsOfTwoListedPathsToOnePlaceAreAWall() throws Exception {
        String model =
                "openapi: 3.1.0\npaths:\n  /a: &path {get: {responses: {'302': {description: ''}}}}\n  /b: *path\n";
        try (RecordingServer server = new RecordingServer(
                request -> new Response(302, Map.of("Location", List.of("/login")), new byte[] {' '}))) {
            assertThat(server.check(temp, model, "operations: 'GET /*'").summary())
                    .contains("were redirects");
            assertThat(server.routes()).containsOnly("GET /a", "GET /b");
        }
    }
}
