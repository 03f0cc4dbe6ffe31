package acceptance.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import acceptance.doors.Project;
import dev.assay.internal.files.Folders;
import dev.assay.internal.http.HttpAnswer;
import dev.assay.internal.http.HttpCall;
import dev.assay.internal.http.HttpSession;
import dev.assay.internal.http.Url;
import dev.assay.internal.service.Services;
import dev.assay.internal.text.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Headless Chromium, driven through the W3C WebDriver protocol. */
final class Browser {
    static final String TAB = "\uE004";
    static final String ENTER = "\uE007";

    private static final String CONTROL = "\uE009";

    private record Answer(Object value) {}

    private final Process driver;
    private final HttpSession http;
    private final String session;

    Browser(Path profile) throws Exception {
        Project.needs("chromium", "chromedriver");
        int port = Services.freePort();
        driver = new ProcessBuilder("chromedriver", "--silent", "--port=" + port)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        http = new HttpSession(Url.parse("http://127.0.0.1:" + port, HttpSession.SCHEMES), Duration.ofMinutes(2));
        Project.await(this::isUp);
        List<String> flags = List.of(
                "--headless",
                // Chromium refuses to start its sandbox as root.
                System.getProperty("user.name").equals("root") ? "--no-sandbox" : "--no-first-run",
                "--disable-background-networking",
                "--host-resolver-rules=MAP * ~NOTFOUND",
                "--user-data-dir=" + profile);
        Object opened = send(
                "POST",
                "/session",
                Map.of("capabilities", Map.of("alwaysMatch", Map.of("goog:chromeOptions", Map.of("args", flags)))));
        session = "/session/" + ((Map<?, ?>) opened).get("sessionId");
    }

    /** Loads the page afresh, even if only the fragment differs. */
    void open(Path page, String fragment) throws Exception {
        send("POST", session + "/url", Map.of("url", "about:blank"));
        send("POST", session + "/url", Map.of("url", page.toUri() + fragment));
    }

    void resize(int width, int height) throws Exception {
        devTools(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
    }

    void prefer(String colourScheme) throws Exception {
        devTools(
                "Emulation.setEmulatedMedia",
                Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", colourScheme))));
    }

    /** The value of a JavaScript expression, as text. {@code all(selector)} gives an array of elements. */
    String value(String expression) throws Exception {
        String script =
                "const all = (selector) => [...document.querySelectorAll(selector)]; return String(" + expression + ")";
        return (String) send("POST", session + "/execute/sync", Map.of("script", script, "args", List.of()));
    }

    void await(String condition) throws Exception {
        Project.await(() -> value(condition).equals("true"));
    }

    /** Presses each key in turn. */
    void type(String keys) throws Exception {
        act(keys.chars()
                .mapToObj(Character::toString)
                .flatMap(key -> Stream.of(key("keyDown", key), key("keyUp", key)))
                .toList());
    }

    /** Presses Tab until the focused element, {@code it}, meets the condition. */
    void tabTo(String condition) throws Exception {
        for (int presses = 0;
                !value("((it) => Boolean(" + condition + "))(document.activeElement)")
                        .equals("true");
                presses++) {
            assertThat(presses).as("presses of Tab to reach " + condition).isLessThan(100);
            type(TAB);
        }
    }

    /** What the clipboard holds, found by pasting it. */
    String pasted() throws Exception {
        value("document.body.appendChild(document.createElement('textarea')).focus()");
        act(List.of(key("keyDown", CONTROL), key("keyDown", "v"), key("keyUp", "v"), key("keyUp", CONTROL)));
        return value("[all('textarea')[0].value, all('textarea')[0].remove()][0]");
    }

    void back() throws Exception {
        send("POST", session + "/back", Map.of());
    }

    void screenshot(Path file) throws Exception {
        Folders.writeAtomically(file, Base64.getDecoder().decode((String) send("GET", session + "/screenshot", null)));
    }

    void close() throws Exception {
        List<ProcessHandle> started = driver.descendants().toList();
        try (http) {
            send("DELETE", session, null);
        } finally {
            driver.destroyForcibly();
            started.forEach(ProcessHandle::destroyForcibly);
            // Its profile is deleted next.
            Project.await(() -> started.stream()
                    .allMatch(process -> process.info().command().isEmpty()));
        }
    }

    private static Map<String, String> key(String action, String key) {
        return Map.of("type", action, "value", key);
    }

    private void act(List<Map<String, String>> actions) throws Exception {
        send(
                "POST",
                session + "/actions",
                Map.of("actions", List.of(Map.of("type", "key", "id", "keyboard", "actions", actions))));
    }

    private void devTools(String command, Map<String, Object> parameters) throws Exception {
        send("POST", session + "/goog/cdp/execute", Map.of("cmd", command, "params", parameters));
    }

    private boolean isUp() throws InterruptedException {
        try {
            return send("GET", "/status", null) != null;
        } catch (IOException notYet) {
            return false;
        }
    }

    private Object send(String method, String path, Object body) throws IOException, InterruptedException {
        HttpAnswer answer = http.send(new HttpCall(
                method,
                path,
                Map.of(),
                body == null ? new byte[0] : Json.line(body).getBytes(UTF_8)));
        assertThat(answer.status()).as(answer.text()).isEqualTo(200);
        return Json.read(answer.text(), Answer.class).value();
    }
}
