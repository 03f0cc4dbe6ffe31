package acceptance.load;

import static acceptance.load.Servers.NO_CONTROL;
import static acceptance.load.Servers.SCRIPTS;
import static acceptance.load.Servers.URL;
import static acceptance.load.Servers.measure;
import static org.assertj.core.api.Assertions.assertThat;

import acceptance.doors.InProject;
import acceptance.doors.Project;
import acceptance.doors.Run;
import dev.assay.internal.result.Result;
import java.io.IOException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class ProtocolsTest extends InProject {
    private static final String HTTPS = "https://localhost:${PORT}/";
    private static final String TCP = "tcp://127.0.0.1:${PORT}";
    private static final String FRAMES = "node '" + SCRIPTS.resolve("frames.js") + "'";
    private static final String FRAMING = "framing: {length-prefix: 2, byte-order: little}\n";

    @Test
    void findsTheEndOfEveryKindOfHttpAnswer() {
        Result result = Servers.node(project, "", """
                connections: 2
                duration: 1s
                rate: 160
                requests:
                  head: {method: HEAD, path: /head}
                  no-content: {path: '/status?code=204', expect-status: 204}
                  not-modified: {path: /not-modified, expect-status: 304}
                  continue: {path: /echo, headers: {Expect: 100-continue}, body: abc, expect-body: abc}
                  hints: {path: /hints, expect-status: 200, expect-body: hello}
                  trailers: {path: /trailers, expect-body: hello}
                  until-close: {path: /until-close, expect-body: hello}
                  close: {path: /close, expect-body: hello}
                """).passed();
        assertThat(measure(result, "successes")).isEqualTo(160);
        assertThat(measure(result, "until-close.requests")).isEqualTo(20);
    }

    @ParameterizedTest
    @CsvSource({"'', ''", "http2, 'http2: true\nstreams: 4'"})
    void readsBodiesLargerThanAnyBufferOrWindow(String listen, String keys) {
        project.write("large", "x".repeat(5 << 20) + "the end");
        Servers.nginx(project, listen, URL + "/large", "connections: 1\nexpect-body: the end\n" + NO_CONTROL + keys)
                .passed();
    }

    @ParameterizedTest
    @ValueSource(strings = {"PUT", "POST"})
    void anHttp2ServerThatRecyclesItsConnectionsCausesNoError(String method) {
        Result result =
                Servers.nginx(project, "http2", URL, """
                http2: true
                streams: 4
                duration: 500ms
                connections: 2
                body: abc
                expect-body: HTTP/2
                """ + "method: " + method).passed();
        assertThat(measure(result, "successes"))
                .as("more than two connections carry")
                .isGreaterThan(20);
    }

    @ParameterizedTest
    @CsvSource({"false, HTTP/1.1", "true, HTTP/2"})
    void speaksTlsWithACustomAuthorityEvenThroughTheControlsRelay(boolean http2, String version) throws Exception {
        certify();
        String keys = "ca: cert.pem\nconnections: 2\nmax: 10s\nhttp2: " + http2 + "\nexpect-body: " + version;
        assertThat(Servers.nginx(project, "ssl http2", HTTPS, keys).passed().controls())
                .hasSize(3);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void logsInAndFollowsAJourneyOverTls(boolean http2) throws Exception {
        certify();
        Run run = Servers.nginx(project, "ssl http2", HTTPS, """
                ca: cert.pem
                connections: 2
                login:
                  steps: [{path: /session, take: {token: $.data.token}}]
                  headers: {Authorization: "Bearer {{token}}"}
                journey:
                  create: {path: /orders, body: '{"item": 7}', take: {id: $.id, type: {header: Content-Type}}}
                  read: {path: "/orders/{{id}}", expect-body: '"id": {{id}},', max: 10s}
                """ + "http2: " + http2);

        assertThat(run.passed().controls()).hasSize(3);
        assertThat(measure(run.passed(), "read.requests")).isPositive();
    }

    @ParameterizedTest
    @CsvSource({
        "localhost, '', not trusted",
        "127.0.0.1, 'ca: cert.pem', subject alternative name",
        "localhost, 'ca: cert.pem\nhttp2: true', does not offer HTTP/2"
    })
    void failsWhenTlsCannotBeAgreed(String host, String keys, String cause) throws Exception {
        certify();
        Run run = Servers.nginx(project, "ssl", "https://" + host + ":${PORT}", "connections: 1\n" + keys);
        assertThat(run.failed().summary()).contains(cause);
    }

    @Test
    void answersWebSocketPingsAndWaitsForTheLastFragment() {
        Project.needs("/usr/bin/python3");
        String run = "/usr/bin/python3 '" + SCRIPTS.resolve("websocket.py") + "'";
        String keys = "rate: 100\nbody: héllo\nexpect-body: echo héllo\np99: 10s";
        Result result =
                Servers.check(project, run, "ws://127.0.0.1:${PORT}/chat", keys).passed();
        assertThat(measure(result, "successes")).isEqualTo(20);
    }

    @Test
    void failsWhenTheWebSocketHandshakeIsRefused() {
        Run run = Servers.nginx(project, "", "ws://127.0.0.1:${PORT}/nowhere", "rate: 20");
        assertThat(run.failed().summary()).contains("WebSocket handshake failed with status 404");
    }

    @ParameterizedTest
    @CsvSource({"tcp://127.0.0.1:${PORT}", "unix://${SOCKET}"})
    void sendsLinesToRedis(String url) {
        Project.needs("redis-server");
        String run = "redis-server --bind 127.0.0.1 --port $PORT --unixsocket $SOCKET --save ''";
        project.write("message", "PING\r\n");
        Servers.check(project, run, url, "body-file: message\nexpect-body: +PONG")
                .passed();
    }

    @Test
    void readsLengthPrefixedRepliesAfterAGreeting() {
        Project.needs("node");
        Servers.check(project, "GREET=1 " + FRAMES, TCP, FRAMING + "greeting: true\nexpect-body: ping")
                .passed();
    }

    @Test
    void voidWhenRepliesCannotBeMatchedToRequests() {
        Project.needs("node");
        Run run = Servers.check(project, "TWICE=1 " + FRAMES, TCP, FRAMING + "connections: 1");
        assertThat(run.voided().summary()).contains("unasked");
    }

    private void certify() throws IOException, InterruptedException {
        Project.needs("openssl");
        String command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem"
                + " -out cert.pem -subj /CN=localhost -addext subjectAltName=DNS:localhost";
        assertThat(new ProcessBuilder(command.split(" "))
                        .directory(temp.toFile())
                        .start()
                        .waitFor())
                .isZero();
    }
}
