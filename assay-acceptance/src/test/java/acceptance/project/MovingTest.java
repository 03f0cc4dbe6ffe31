package acceptance.project;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import acceptance.doors.Project;
import acceptance.doors.Run;
import com.sun.net.httpserver.HttpServer;
import dev.assay.contract.Contract;
import dev.assay.fuzz.Fuzz;
import dev.assay.gen.Gen;
import dev.assay.gen.Use;
import dev.assay.property.Model;
import dev.assay.property.Property;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the second column of each table in docs/moving.md to the code, and runs its commands. */
class MovingTest {
    private static final List<Class<?>> API =
            List.of(Property.class, Model.class, Gen.class, Use.class, Fuzz.class, Contract.class);

    @ParameterizedTest
    @CsvSource({"jqwik, property", "Jazzer, fuzz", "wrk, load", "Schemathesis, contract"})
    void eachMethodAndFlagExists(String tool, String gate, @TempDir Path temp) throws IOException {
        String section = page().split("\n## From " + tool + "\n")[1].split("\n## ")[0];
        String ours = String.join(" ", find("(?m)^\\|[^|]*\\|(.*)\\|$", section));
        List<String> flags = find("[` ](--[a-z][\\w-]*)", ours);
        List<String> calls = find("(\\w*\\.\\w+)\\(", ours);
        assertThat(flags.size() + calls.size()).isGreaterThan(5);

        Project project = new Project(temp);
        String help = project.exactly(gate, "--help").output()
                + project.exactly("run", "--help").output();
        assertThat(find("(--[\\w-]+)", help)).containsAll(flags);
        assertThat(calls.stream().filter(call -> !exists(call))).isEmpty();
    }

    @Test
    @Tag("slow")
    void wrkAndTheLoadGateSendTheSameRequest(@TempDir Path temp) throws Exception {
        Project.needs("wrk");
        try (Shop shop = new Shop()) {
            Process wrk = new ProcessBuilder("sh", "-c", shop.command("wrk "))
                    .redirectErrorStream(true)
                    .start();
            String output = new String(wrk.getInputStream().readAllBytes(), UTF_8);
            assertThat(wrk.waitFor()).as(output).isZero();
            assertThat(shop.seen).containsExactly("GET /ping demo");
        }
        try (Shop shop = new Shop()) {
            shop.assay("load", new Project(temp)).passed();
            assertThat(shop.seen).containsExactly("GET /ping demo");
        }
    }

    @Test
    void theContractCommandPasses(@TempDir Path temp) throws IOException {
        Project project = new Project(temp);
        project.write("openapi.yaml", """
                openapi: 3.0.3
                info: {title: Shop, version: "1"}
                paths:
                  /ping:
                    get:
                      responses:
                        "204": {description: The shop is open.}
                """);
        try (Shop shop = new Shop()) {
            shop.assay("contract", project).passed();
            assertThat(shop.seen).contains("GET /ping demo");
        }
    }

    /** The server that the page's commands are aimed at. */
    private static final class Shop implements AutoCloseable {
        final Set<String> seen = ConcurrentHashMap.newKeySet();
        private final HttpServer server =
                HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

        Shop() throws IOException {
            server.createContext("/ping", exchange -> {
                String method = exchange.getRequestMethod();
                seen.add(method + " " + exchange.getRequestURI() + " "
                        + exchange.getRequestHeaders().getFirst("X-Shop"));
                exchange.sendResponseHeaders(method.equals("GET") ? 204 : 405, -1);
                exchange.close();
            });
            server.start();
        }

        String command(String start) throws IOException {
            String line =
                    find("```sh\n(" + Pattern.quote(start) + ".*)", page()).get(0);
            assertThat(line).contains("http://127.0.0.1:8080");
            return line.replace(":8080", ":" + server.getAddress().getPort());
        }

        Run assay(String gate, Project project) throws IOException {
            return project.assay(
                    command("./assay " + gate).replace("./assay ", "").split(" "));
        }

        @Override
        public void close() {
            server.stop(0);
        }
    }

    private static String page() throws IOException {
        return Files.readString(Project.CHECKOUT.resolve("docs/moving.md"));
    }

    private static boolean exists(String call) {
        String[] parts = call.split("\\.");
        return API.stream()
                .filter(type -> parts[0].isEmpty() || parts[0].equals(type.getSimpleName()))
                .flatMap(type -> Stream.of(type.getMethods()))
                .map(Method::getName)
                .anyMatch(parts[1]::equals);
    }

    private static List<String> find(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
