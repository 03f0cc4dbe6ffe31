package benchmarks.agent;

import static java.util.Objects.requireNonNull;

import benchmarks.Bench;
import dev.assay.internal.gate.CheckDefinition;
import dev.assay.internal.gate.Gate;
import dev.assay.internal.gate.GateRegistry;
import dev.assay.internal.result.Result;
import dev.assay.internal.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import testkit.FakeCheck;

/** WireMock's standalone jar as a service with about 700 classes of its own, and JaCoCo to watch it too. */
record WireMockService(Path folder) {
    static final String SUBJECT = "com.github.tomakehurst.wiremock";
    static final String ORIGIN = "http://127.0.0.1:${PORT}";
    static final String SPEC = "spec: " + ORIGIN + "/__admin/docs/swagger\n";

    /** Fetches a jar into the folder, under the name of its artifact and classifier. */
    void fetch(String coordinates) throws IOException, InterruptedException {
        Bench.measure(
                        folder,
                        List.of(
                                "mvn",
                                "-B",
                                "-q",
                                "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:copy",
                                "-Dartifact=" + coordinates,
                                "-Dmdep.stripVersion",
                                "-DoutputDirectory=."))
                .requireSuccess();
    }

    static WireMockService in(String name) throws IOException, InterruptedException {
        WireMockService service = new WireMockService(Bench.folder(name));
        service.fetch("org.wiremock:wiremock-standalone:3.13.2");
        return service;
    }

    /** A check with a new WireMock of its own. The name decides its seed. */
    FakeCheck check(String name, String gateName, String keys, String serviceKeys) throws IOException {
        String service = """
                run: [%s, -jar, wiremock-standalone.jar, --bind-address, 127.0.0.1, --port, '${PORT}', --root-dir, %s]
                ready: %s/__admin/health
                ready-timeout: 5m
                """.formatted(
                        Bench.JAVA, Files.createTempDirectory(folder, "root").getFileName(), ORIGIN);
        Gate gate = new GateRegistry().named(gateName, "");
        Settings settings = FakeCheck.settings(gate, keys + "\nservice:\n" + (service + serviceKeys).indent(2), folder);
        return new FakeCheck(new CheckDefinition(name, gate, settings), folder);
    }

    /** The requests a second of a load check on a server that is running already. */
    double throughput(String keys) throws IOException {
        Gate load = new GateRegistry().named("load", "");
        try (FakeCheck check =
                new FakeCheck(new CheckDefinition("turn", load, FakeCheck.settings(load, keys, folder)), folder)) {
            return requireNonNull(check.run().measures().get("throughput_per_s"))
                    .doubleValue();
        }
    }

    Result run(String name, String gateName, String keys, String serviceKeys) throws IOException {
        try (FakeCheck check = check(name, gateName, keys, serviceKeys)) {
            return check.run();
        }
    }
}
