package benchmarks.resilience;

import benchmarks.Bench;
import dev.assay.internal.files.Folders;
import dev.assay.internal.result.Result;
import dev.assay.internal.result.SavedFinding;
import dev.assay.internal.result.Verdict;
import dev.assay.internal.text.Json;
import dev.assay.internal.text.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * The default scenarios against real servers with their default settings. Arguments name the servers to run. It needs
 * python3, nginx, redis-server, node and npm, and fetches Jetty and the ws package.
 */
public final class RealServers {
    /**
     * A server and what is known of it.
     *
     * @param stoppedBy the scenarios that are known to stop it
     */
    private record Server(String name, String scheme, String prepare, String run, List<String> stoppedBy) {}

    private static final Path FILES =
            Bench.CHECKOUT.resolve("assay-benchmarks/src/main/resources/benchmarks/resilience");
    private static final String PYTHON = "python3 "
            + Text.shellWord(Bench.CHECKOUT
                    .resolve("assay-subjects/src/main/resources/example/resilience/http_server.py")
                    .toString());
    private static final String JAVA = Text.shellWord(Bench.JAVA);
    private static final String JETTY = "mvn -B -q -f jetty-pom.xml dependency:copy-dependencies -DoutputDirectory=lib";
    private static final String WS = "npm install --silent --prefix . ws@8.23.4";
    private static final List<String> UNFINISHED = List.of("partial", "drip-header", "drip-body");
    private static final List<Server> SERVERS = List.of(
            new Server(
                    "python", "http", "", PYTHON + " single", List.of("silent", "partial", "drip-header", "drip-body")),
            new Server("jdk", "http", "", JAVA + " JdkServer.java", UNFINISHED),
            new Server("jdk-16-threads", "http", "", JAVA + " JdkServer.java 16", UNFINISHED),
            new Server("jetty", "http", JETTY, JAVA + " -cp 'lib/*' JettyServer.java", List.of("drip-body")),
            new Server("ws", "ws", WS, "node ws-echo.js", List.of("oversized")),
            new Server("ws-with-listener", "ws", WS, "node ws-echo.js listening", List.of()),
            new Server("nginx", "http", "", "sh nginx.sh", List.of()),
            new Server("redis", "tcp", "", "redis-server --bind 127.0.0.1 --port $PORT --save ''", List.of()),
            new Server("python-threaded", "http", "", PYTHON + " threaded", List.of()));

    private RealServers() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Bench.header("server", "verdict", "as known", "seconds", "findings");
        for (Server server : SERVERS) {
            if (arguments.length == 0 || List.of(arguments).contains(server.name())) {
                measure(server);
            }
        }
    }

    private static void measure(Server server) throws IOException, InterruptedException {
        Path folder = prepared(server);
        double seconds = Bench.measure(folder, List.of(Bench.ASSAY, "run", "--out", "out"))
                .seconds();
        Result result = Bench.report(folder.resolve("out")).checks().get(0);
        List<String> findings =
                result.findings().stream().map(SavedFinding::message).toList();
        boolean asKnown = result.verdict() == (server.stoppedBy().isEmpty() ? Verdict.PASS : Verdict.FAIL)
                && server.stoppedBy().stream()
                        .allMatch(
                                scenario -> findings.stream().anyMatch(finding -> finding.startsWith(scenario + ":")));
        Bench.row(
                server.name(),
                result.verdict(),
                asKnown ? "yes" : "NO",
                seconds,
                findings.isEmpty() ? result.summary() : String.join("; ", findings));
    }

    private static Path prepared(Server server) throws IOException, InterruptedException {
        Path folder = Bench.folder("resilience-" + server.name());
        for (Path file : Folders.files(FILES)) {
            Files.copy(file, folder.resolve(file.getFileName()));
        }
        Bench.Measured fetch = Bench.measure(folder, List.of("sh", "-c", server.prepare()));
        if (fetch.status() != 0) {
            throw new IllegalStateException(fetch.output());
        }
        Files.writeString(folder.resolve("assay.yaml"), """
                services:
                  server: {run: %s, ready: "tcp://127.0.0.1:${PORT}"}
                checks:
                  resilience: {gate: resilience, service: server, url: "%s://127.0.0.1:${PORT}"}
                """.formatted(Json.line(server.run()), server.scheme()));
        return folder;
    }
}
