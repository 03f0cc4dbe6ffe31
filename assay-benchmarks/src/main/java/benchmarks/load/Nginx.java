package benchmarks.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import benchmarks.Bench;
import dev.assay.internal.service.Services;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** One nginx process on loopback, which answers with a short text and counts its requests. */
final class Nginx implements AutoCloseable {
    private final int port = Services.freePort();
    private final Process process;

    Nginx(Path folder) throws IOException, InterruptedException {
        Path script = Bench.CHECKOUT.resolve("assay-subjects/src/main/resources/example/load/nginx.sh");
        ProcessBuilder builder = new ProcessBuilder(
                        "sh", "-c", "ulimit -n $(ulimit -Hn); exec sh \"$0\"", script.toString())
                .directory(folder.toFile())
                .inheritIO();
        builder.environment().put("PORT", Integer.toString(port));
        process = builder.start();
        if (process.waitFor(500, TimeUnit.MILLISECONDS)) {
            throw new IOException("nginx did not start");
        }
    }

    String url() {
        return "http://127.0.0.1:" + port + "/";
    }

    long connections() throws IOException {
        return status().get(0) - 1;
    }

    long requests() throws IOException {
        return status().get(3);
    }

    /** Freezes it for a second, and gives how long that really was, in milliseconds. */
    double stall() throws IOException, InterruptedException {
        String script = "kill -STOP $0; echo; sleep 1; kill -CONT $0; echo";
        Process freezer = new ProcessBuilder("sh", "-c", script, Long.toString(process.pid())).start();
        freezer.getInputStream().readNBytes(1);
        long stopped = System.nanoTime();
        freezer.getInputStream().readNBytes(1);
        return (System.nanoTime() - stopped) / 1e6;
    }

    @Override
    public void close() {
        process.destroyForcibly();
    }

    private List<Long> status() throws IOException {
        try (InputStream page = URI.create(url() + "status").toURL().openStream()) {
            return Pattern.compile("\\d+")
                    .matcher(new String(page.readAllBytes(), UTF_8))
                    .results()
                    .map(number -> Long.parseLong(number.group()))
                    .toList();
        }
    }
}
