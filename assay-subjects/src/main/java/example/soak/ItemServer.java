package example.soak;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;

/** A server on {@code PORT} whose path {@code /leak} keeps a record of every request. */
public final class ItemServer {
    record Visit(String path) {}

    private final List<Visit> visits = new ArrayList<>();

    private ItemServer() {}

    public static void main(String[] arguments) throws IOException {
        int port = Integer.parseInt(requireNonNull(System.getenv("PORT")));
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
        server.createContext("/", new ItemServer()::serve);
        server.start();
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            String path = exchange.getRequestURI().getPath();
            if (path.equals("/leak")) {
                visits.add(new Visit(path));
            }
            byte[] body = ("{\"visits\": " + visits.size() + "}").getBytes(UTF_8);
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
        }
    }
}
