package acceptance.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import acceptance.doors.Project;
import acceptance.doors.Run;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Models and settings that are unusual or wrong, against a server in this JVM that answers from a table. */
class ModelsTest {
    private static final String HEAD = "openapi: 3.0.3\npaths:\n";
    private static final String PING =
            HEAD + "  /ping: {get: {responses: {'200': {content: {application/json: {schema: {$ref: '%s'}}}}}}}\n";

    @TempDir
    Path temp;

    private final Map<String, String> bodies = new ConcurrentHashMap<>();
    private final List<String> requests = new CopyOnWriteArrayList<>();
    private final List<String> contents = new CopyOnWriteArrayList<>();
    private Project project;
    private HttpServer server;
    private String url;

    @BeforeEach
    void start() throws IOException {
        project = new Project(temp);
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                String route = exchange.getRequestMethod() + " "
                        + exchange.getRequestURI().getRawPath();
                requests.add(route);
                contents.add(exchange.getRequestHeaders().getFirst("X-Note")
                        + new String(exchange.getRequestBody().readAllBytes(), UTF_8));
                byte[] body = bodies.getOrDefault(route, "{}").getBytes(UTF_8);
                exchange.getResponseHeaders().set("Content-Type", "application/json");
                exchange.sendResponseHeaders(bodies.containsKey(route) ? 200 : 400, body.length);
                exchange.getResponseBody().write(body);
            }
        });
        server.start();
        url = "http://127.0.0.1:" + server.getAddress().getPort();
        bodies.put("GET /ping", "7");
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    private Run check(String model, String... flags) {
        project.write("my api/openapi.yaml", model);
        return project.assay(Stream.concat(
                        Stream.of("contract", "--spec", "my api/openapi.yaml", "--url", url, "--cases", "3"),
                        Stream.of(flags))
                .toArray(String[]::new));
    }

    @Test
    void readsAModelInSeveralFilesSavedWithAByteOrderMarkAndCrlf() {
        project.write("my api/shared types/all.json", "\uFEFF{\r\n\t\"Count\": {\"$ref\": \"../count.yaml\"}\r\n}");
        project.write("my api/count.yaml", "\uFEFFtype: integer\r\nmaximum: 5\r\n");
        assertThat(check(PING.formatted("shared types/all.json#/Count").replace("\n", "\r\n"))
                        .failed()
                        .summary())
                .contains("above the maximum of 5");
    }

    @Test
    void followsARemoteReferenceToLoopback() {
        bodies.put("GET /count.json", "{\"type\": \"integer\"}");
        check(PING.formatted(url + "/count.json")).passed();
    }

    @Test
    void refusesARemoteReferenceToAnotherHostBeforeAnythingIsSent() {
        assertThat(check(PING.formatted("https://models.invalid/count.json")).refused())
                .contains("openapi.yaml#/paths/~1ping", "--allow-host models.invalid");
        assertThat(requests).isEmpty();
    }

    @Test
    void aModelFromAUrlMayNotReadALocalFile() {
        bodies.put(
                "GET /openapi.yaml",
                PING.formatted(project.write("count.yaml", "type: integer").toUri()));
        assertThat(project.assay("contract", "--spec", url + "/openapi.yaml")
                        .voided()
                        .summary())
                .contains("may not refer to a local file");
    }

    @Test
    void refusesAServerOrAModelOnAnotherHost() {
        project.write("openapi.yaml", HEAD);
        assertThat(project.assay("contract", "--spec", "openapi.yaml", "--url", "http://api.invalid")
                        .refused())
                .contains("--allow-host api.invalid");
        assertThat(project.assay("contract", "--spec", "http://api.invalid/openapi.yaml")
                        .refused())
                .contains("--allow-host api.invalid");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            swagger: '2.0'                                                              | Swagger 2.0 is not supported
            title: no model                                                             | is not a model in Smithy or OpenAPI
            openapi: [3                                                                 | openapi.yaml:1: not valid YAML
            {openapi: 3.1.0, paths: {/a: {get: {responses: {ok: {}}}}}}                 | #/paths/~1a/get/responses/ok: 'ok' is not a status
            {openapi: 3.1.0, paths: {'/{a}': {get: {}}}}                                | no parameter describes the path's {a}
            {openapi: 3.1.0, paths: {/a: {$ref: '#/paths/~1a'}}}                        | leads in a circle
            {openapi: 3.1.0, paths: {/a: {$ref: '#/pathz'}}}                            | Did you mean 'paths'?
            {openapi: 3.1.0, paths: {/a: {$ref: gone.yaml}}}                            | gone.yaml: no such file
            """)
    void aBadModelIsRefusedWithItsPlaceAndCause(String model, String message) {
        assertThat(check(model).refused()).contains(message);
    }

    @ParameterizedTest
    @CsvSource({
        "--operations, GET /pong, Did you mean 'GET /ping'?",
        "--values, id=1, there is no parameter 'id'",
        "--auth, key=1, no security scheme 'key'",
        "--ignore, server-errors, Did you mean 'server-error'?"
    })
    void aSettingThatNamesNothingIsRefused(String flag, String value, String message) {
        assertThat(check(HEAD + "  /ping: {get: {}}", flag, value).refused()).contains(message);
    }

    @Test
    void anOperationThatCannotBeGeneratedIsVoidByNameUnlessItIsExcluded() {
        String model = HEAD + """
                  /ping: {get: {}}
                  /odd:
                    get:
                      operationId: impossible
                      parameters: [{name: n, in: query, required: true, schema: {type: integer, minimum: 5, maximum: 4}}]
                """;
        assertThat(check(model).voided().summary()).contains("impossible", "n: no number is within its bounds");
        check(model, "--exclude", "impossible").passed();
    }

    @Test
    void aServerThatRefusesEverythingNeverPasses() {
        String model = HEAD + "  /other: {get: {responses: {'200': {}, '400': {}}}}";
        check(model).failed();
        check(model, "--ignore", "valid-rejected").voided();
    }

    @Test
    void followsALinkAndSendsNoOtherMethodToAPathWithAnExcludedOperation() {
        bodies.put("POST /start", "{\"job\": {\"number\": 4711}}");
        bodies.put("GET /jobs/4711", "{}");
        check(HEAD + """
                  /start:
                    post: {responses: {'200': {links: {job: {operationId: job, parameters: {n: '$response.body#/job/number'}}}}}}
                    delete: {operationId: wipe}
                  /jobs/{n}:
                    get: {operationId: job, parameters: [{name: n, in: path, schema: {type: string}}], responses: {default: {}}}
                """, "--exclude", "wipe", "--ignore", "valid-rejected").passed();
        assertThat(requests)
                .contains("GET /jobs/4711", "PUT /jobs/4711")
                .filteredOn(route -> route.endsWith("/start"))
                .containsOnly("POST /start");
    }

    @Test
    void theCurlCommandOfAFindingSendsTheSameBytesAndRunsNothingElse() throws IOException, InterruptedException {
        Project.needs("curl");
        Run run = check(HEAD + """
                  /odd:
                    post:
                      parameters: [{name: X-Note, in: header, required: true, schema: {enum: ["it's `touch a` $(touch b)"]}}]
                      requestBody: {required: true, content: {text/plain: {schema: {enum: ["-@c '; touch d\\n%s \\\\ \\0 é\\n"]}}}}
                """);
        String curl = run.failed().findings().get(0).details().get("curl");
        String sent = contents.get(0);
        contents.clear();
        Process shell = new ProcessBuilder("sh", "-c", curl)
                .directory(Files.createDirectory(temp.resolve("empty")).toFile())
                .start();
        assertThat(shell.waitFor()).isZero();
        assertThat(contents).containsExactly(sent);
        assertThat(sent).contains("$(touch b)", "\0 é\n");
        assertThat(temp.resolve("empty")).isEmptyDirectory();
    }

    @Test
    void voidWhenTheModelHasNoOperation() {
        assertThat(check(HEAD).voided().summary()).contains("no operation");
    }
}
