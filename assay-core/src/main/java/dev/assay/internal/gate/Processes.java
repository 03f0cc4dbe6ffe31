package dev.assay.internal.gate;

import dev.assay.internal.keys.ServiceSpec;
import dev.assay.internal.process.ChildProcess;
import dev.assay.internal.process.Environment;
import dev.assay.internal.process.IdleProcessPool;
import dev.assay.internal.process.Launch;
import dev.assay.internal.process.Launcher;
import dev.assay.internal.process.ProcessExit;
import dev.assay.internal.process.SanitizerReport;
import dev.assay.internal.service.RunningService;
import dev.assay.internal.service.Services;
import dev.assay.internal.settings.CommandLine;
import dev.assay.internal.settings.Template;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Starts a check's commands and services. All of them end when the check does. */
public final class Processes {
    private final Launcher launcher;
    private final Services services;
    private final IdleProcessPool pool;
    private final Optional<RunningService> service;
    private final Environment environment;
    private final Path directory;
    private final Deadline deadline;

    public Processes(
            Launcher launcher,
            Services services,
            IdleProcessPool pool,
            Optional<RunningService> service,
            Environment environment,
            Path directory,
            Deadline deadline) {
        this.launcher = launcher;
        this.services = services;
        this.pool = pool;
        this.service = service;
        this.environment = environment;
        this.directory = directory;
        this.deadline = deadline;
    }

    /** The variables that every process gets on top of Assay's own: {@code env}, {@code PORT}, {@code OUT} and so on. */
    public Map<String, String> environment() {
        return environment.own();
    }

    /** The same for a run of a command that has an {@code OUT} of its own. */
    public Map<String, String> environmentFor(Path out) {
        return environment.handingOver(Map.of("OUT", out.toString())).own();
    }

    public String expand(Template template) {
        return environment.expand(template);
    }

    /** A launch with the check's directory, environment and remaining time. The label names its logs. */
    public Launch launch(String label, CommandLine command) {
        return Launch.of(label, command, directory, deadline.left()).env(environment());
    }

    public ChildProcess start(Launch launch) throws IOException {
        return launcher.start(launch);
    }

    public ProcessExit run(Launch launch) throws IOException, InterruptedException {
        try (ChildProcess child = start(launch)) {
            return child.await();
        }
    }

    /** The sanitizer reports of the gate's processes that have ended. Those that it does not take become findings. */
    public List<SanitizerReport> takeReports() {
        return launcher.takeReports();
    }

    /** The check's service, which is ready by the time that the gate runs. */
    public Optional<RunningService> service() {
        return service;
    }

    /** Starts a further service, such as a baseline, and waits until it is ready. It stops with the check's own. */
    public RunningService startService(ServiceSpec spec) throws IOException, InterruptedException {
        RunningService started = services.require(spec);
        started.startCheck(false);
        return started;
    }

    /** For a process that outlasts the check, so that a later one can use it. */
    public IdleProcessPool pool() {
        return pool;
    }
}
