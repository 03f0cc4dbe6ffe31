package example.agent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import example.agent.stock.Stock;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** Serves a {@link Stock} on {@code PORT}. It stands where a framework would, outside the subject. */
public final class StockServer {
    private final Stock stock = new Stock();

    private StockServer() {}

    public static void main(String[] arguments) throws IOException {
        System.setProperty("sun.net.httpserver.nodelay", "true");
        int port = Integer.parseInt(requireNonNull(System.getenv("PORT")));
        // The start-up is taken to be over once the port is open.
        StockServer own = new StockServer();
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
        Future<?> unused = Executors.newSingleThreadScheduledExecutor()
                .scheduleAtFixedRate(own.stock::tick, 0, 5, TimeUnit.MILLISECONDS);
        server.createContext("/", own::serve);
        server.start();
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            int status = 200;
            String body = "{}";
            try {
                body = answer(exchange.getRequestURI());
            } catch (RuntimeException e) {
                status = exchange.getRequestURI().getPath().equals("/forgiving") ? 200 : 500;
            }
            byte[] bytes = body.getBytes(UTF_8);
            exchange.getResponseHeaders().add("Content-Type", "application/json");
            exchange.sendResponseHeaders(status, bytes.length);
            exchange.getResponseBody().write(bytes);
        }
    }

    private String answer(URI uri) {
        String kind = Objects.requireNonNullElse(uri.getQuery(), "").replaceFirst("^kind=", "");
        int count = switch (uri.getPath()) {
            case "/item", "/forgiving" -> stock.item(3).count();
            case "/report" -> stock.report(kind);
            case "/share", "/split" -> stock.share(0);
            case "/first" -> stock.first(List.of());
            case "/reserve" -> stock.reserve();
            default -> 0;
        };
        return "{\"count\": " + count + "}";
    }
}
