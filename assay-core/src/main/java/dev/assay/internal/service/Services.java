package dev.assay.internal.service;

import static java.util.Objects.requireNonNull;

import dev.assay.experiment.Inconclusive;
import dev.assay.internal.files.Scratch;
import dev.assay.internal.hosts.AllowedHosts;
import dev.assay.internal.http.Url;
import dev.assay.internal.keys.CommonKeys;
import dev.assay.internal.keys.HandedOverVariables;
import dev.assay.internal.keys.ServiceKeys;
import dev.assay.internal.keys.ServiceSpec;
import dev.assay.internal.process.BuildFreshness;
import dev.assay.internal.process.ChildProcess;
import dev.assay.internal.process.Environment;
import dev.assay.internal.process.Launch;
import dev.assay.internal.process.Launcher;
import dev.assay.internal.process.ProcessExit;
import dev.assay.internal.process.SetupSteps;
import dev.assay.internal.settings.CommandLine;
import dev.assay.internal.settings.Settings;
import dev.assay.internal.text.Formats;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** The services of one check, or the shared ones of a run. Each starts once, after those that it needs. */
public final class Services implements AutoCloseable {
    public static final Duration GRACE = Duration.ofSeconds(5);
    private static final Duration POLL = Duration.ofMillis(20);

    private final Launcher launcher;
    private final Path directory;
    private final AllowedHosts hosts;
    private final @Nullable Services shared;
    private final Map<Settings, RunningService> running = new LinkedHashMap<>();
    private final Scratch sockets = new Scratch();
    private final Semaphore turn = new Semaphore(1, true);

    /** With no {@code shared} to hand them to, it starts shared services itself. */
    public Services(Launcher launcher, Path directory, AllowedHosts hosts, @Nullable Services shared) {
        this.launcher = launcher;
        this.directory = directory;
        this.hosts = hosts;
        this.shared = shared;
    }

    /**
     * Checks a service and all that it needs, before anything starts.
     *
     * @throws UsageException at the key that is wrong
     */
    public static void validate(ServiceSpec service, AllowedHosts hosts) {
        for (ServiceSpec each : service.withNeeded()) {
            HandedOverVariables.requireAllSet(each.settings());
            hosts.validate(each.settings(), ServiceKeys.READY, ReadinessProbe.SCHEMES);
        }
    }

    public static int freePort() throws IOException {
        try (ServerSocket probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return probe.getLocalPort();
        }
    }

    /**
     * The service, running and ready.
     *
     * @throws Inconclusive if it does not come up
     */
    public synchronized RunningService require(ServiceSpec spec) throws IOException, InterruptedException {
        if (shared != null && spec.settings().get(ServiceKeys.SHARED)) {
            return shared.require(spec);
        }
        RunningService service = running.get(spec.settings());
        // One that it needs would come back on another port.
        if (service == null
                || !service.withNeeded().stream()
                        .allMatch(each -> each.process().isAlive())) {
            if (service != null) {
                service.process().close();
            }
            service = start(spec);
            running.put(spec.settings(), service);
        }
        return service;
    }

    /** Checks take turns at shared services that have an agent, so that none meets the probes or faults of another. */
    public Closeable awaitTurn(ServiceSpec spec) throws InterruptedException {
        if (shared == null
                || spec.withNeeded().stream()
                        .map(ServiceSpec::settings)
                        .noneMatch(each -> each.get(ServiceKeys.SHARED) && each.has(ServiceKeys.SUBJECT))) {
            return () -> {};
        }
        shared.turn.acquire();
        return shared.turn::release;
    }

    @Override
    public void close() throws IOException {
        stop(GRACE);
    }

    /** Stops each service before those that it needs, with time to print a last report, such as of leaks. */
    public synchronized void stop(Duration grace) throws IOException {
        List<RunningService> services = new ArrayList<>(running.values());
        Collections.reverse(services);
        running.clear();
        try (sockets) {
            for (RunningService service : services) {
                service.process().stop(grace);
            }
        } catch (InterruptedException e) {
            services.forEach(service -> service.process().close());
            Thread.currentThread().interrupt();
        }
    }

    private RunningService start(ServiceSpec spec) throws IOException, InterruptedException {
        Settings settings = spec.settings();
        Map<String, String> addresses = new HashMap<>();
        List<RunningService> others = new ArrayList<>();
        for (ServiceSpec needed : settings.list(ServiceKeys.NEEDS)) {
            RunningService other = require(needed);
            others.add(other);
            Map<String, String> theirs = other.variables();
            addresses.putAll(theirs);
            addresses.put("PORT_" + needed.variableSuffix(), requireNonNull(theirs.get("PORT")));
            addresses.put("SOCKET_" + needed.variableSuffix(), requireNonNull(theirs.get("SOCKET")));
        }
        String port = Integer.toString(freePort());
        String socket = sockets.folder("s").resolve("socket").toString();
        for (String suffix : List.of("", "_" + spec.variableSuffix())) {
            addresses.put("PORT" + suffix, port);
            addresses.put("SOCKET" + suffix, socket);
        }
        Environment environment = Environment.of(addresses, settings.map(CommonKeys.ENV));

        Optional<CommandLine> before = settings.find(CommonKeys.BEFORE);
        if (before.isPresent()) {
            Launch launch = Launch.of(spec.name() + "-before", before.get(), directory, SetupSteps.TIMEOUT);
            SetupSteps.require(
                    "'before' of the service '" + spec.name() + "'", launcher, launch.env(environment.own()));
        }
        BuildFreshness.require(settings, directory);

        Launch launch = Launch.of(spec.name(), settings.get(ServiceKeys.RUN), directory, Duration.ofDays(3650));
        List<String> subject = settings.list(ServiceKeys.SUBJECT);
        launch = launch.env(environment.own());
        Optional<ServiceAgent> agent = subject.isEmpty() ? Optional.empty() : Optional.of(ServiceAgent.load());
        if (agent.isPresent()) {
            Path folder = Files.createDirectory(RunningService.agentFolder(addresses));
            launch = withOptions(launch, agent.get().install(folder, subject));
        }
        ChildProcess process = launcher.start(launch);
        awaitReady(
                spec, process, hosts.url(environment.expand(settings.get(ServiceKeys.READY)), ReadinessProbe.SCHEMES));
        RunningService service = new RunningService(spec, process, Map.copyOf(addresses), directory, others, agent);
        if (agent.isPresent()) {
            try {
                agent.get().endStartUp(service);
            } catch (IOException | Inconclusive e) {
                process.close();
                throw e;
            }
        }
        return service;
    }

    /** The user's own options, such as another agent, stay. */
    private static Launch withOptions(Launch launch, String added) {
        String own = launch.environment()
                .getOrDefault(ServiceAgent.OPTIONS, System.getenv().getOrDefault(ServiceAgent.OPTIONS, ""));
        return launch.env(Map.of(ServiceAgent.OPTIONS, (own + " " + added).strip()));
    }

    private static void awaitReady(ServiceSpec spec, ChildProcess process, Url address) throws InterruptedException {
        Duration limit = spec.settings().get(ServiceKeys.READY_TIMEOUT);
        long deadline = System.nanoTime() + limit.toNanos();
        String service = "the service '" + spec.name() + "' ";
        for (Optional<String> obstacle = ReadinessProbe.obstacle(address);
                obstacle.isPresent();
                obstacle = ReadinessProbe.obstacle(address)) {
            if (process.waitFor(POLL)) {
                ProcessExit exit = process.kill();
                throw new Inconclusive(
                        service + exit.describe() + " before it was ready",
                        "Make its 'run' start the server and stay in the foreground.\n" + exit.lastWords());
            }
            if (System.nanoTime() - deadline > 0) {
                throw new Inconclusive(
                        service + "was not ready after " + Formats.duration(limit) + ": " + obstacle.get(),
                        "Make it listen on PORT and answer at 'ready', or raise 'ready-timeout'.\n"
                                + process.kill().lastWords());
            }
        }
    }
}
