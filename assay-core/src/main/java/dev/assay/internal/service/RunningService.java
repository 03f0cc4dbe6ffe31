package dev.assay.internal.service;

import static java.util.Objects.requireNonNull;

import dev.assay.experiment.Finding;
import dev.assay.internal.keys.ServiceKeys;
import dev.assay.internal.keys.ServiceSpec;
import dev.assay.internal.process.ChildProcess;
import dev.assay.internal.process.ProcessExit;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A service that has answered its readiness probe.
 *
 * @param variables {@code PORT} and {@code SOCKET}, and the same with a suffix for it and each service that it needs
 * @param agent present if it names a subject
 */
public record RunningService(
        ServiceSpec spec,
        ChildProcess process,
        Map<String, String> variables,
        Path directory,
        List<RunningService> needed,
        Optional<ServiceAgent> agent) {
    public static final String EXIT_KIND = "service-exit";

    public String name() {
        return spec.name();
    }

    public boolean isShared() {
        return spec.settings().get(ServiceKeys.SHARED);
    }

    /** The packages that its agent watches. */
    public List<String> subject() {
        return spec.settings().list(ServiceKeys.SUBJECT);
    }

    public Path agentFolder() {
        return agentFolder(variables);
    }

    static Path agentFolder(Map<String, String> variables) {
        return Path.of(requireNonNull(variables.get("SOCKET"))).resolveSibling("agent");
    }

    /** Takes out the probes that an earlier check left in it, or in those that it needs, unless this check wants them. */
    public void startCheck(boolean probed) throws IOException {
        for (RunningService each : withNeeded()) {
            if (each.agent.isPresent()) {
                each.agent.get().startCheck(each, probed && each.equals(this));
            }
        }
    }

    /** Ends it early. A shared service then starts again for the next check that needs it. */
    public void stop() {
        try {
            process.stop(Services.GRACE);
        } catch (InterruptedException e) {
            process.close();
            Thread.currentThread().interrupt();
        }
    }

    /** Those that it needs, and then itself. */
    public List<RunningService> withNeeded() {
        return Stream.concat(needed.stream().flatMap(other -> other.withNeeded().stream()), Stream.of(this))
                .distinct()
                .toList();
    }

    /** For a user to start it by hand, on the port that it had. */
    public String startCommand() {
        return StartCommand.of(spec.settings(), variables, directory);
    }

    /** The finding to report if the service has stopped by itself. */
    public Optional<Finding> exitFinding() {
        if (process.isAlive()) {
            return Optional.empty();
        }
        ProcessExit exit = process.kill();
        return Optional.of(Finding.of(EXIT_KIND, name(), "the service '" + name() + "' " + exit.describe())
                .detail("output", exit.lastWords()));
    }
}
