package dev.assay.internal.run;

import dev.assay.internal.files.LogFolder;
import dev.assay.internal.gate.CallingTest;
import dev.assay.internal.gate.CheckContext;
import dev.assay.internal.gate.CheckDefinition;
import dev.assay.internal.gate.Deadline;
import dev.assay.internal.gate.Display;
import dev.assay.internal.gate.Processes;
import dev.assay.internal.gate.RunOptions;
import dev.assay.internal.gate.Spreading;
import dev.assay.internal.gate.Workspace;
import dev.assay.internal.keys.CommonKeys;
import dev.assay.internal.process.BuildFreshness;
import dev.assay.internal.process.Environment;
import dev.assay.internal.process.Launch;
import dev.assay.internal.process.Launcher;
import dev.assay.internal.process.SanitizerReport;
import dev.assay.internal.process.SetupSteps;
import dev.assay.internal.service.RunningService;
import dev.assay.internal.service.Services;
import dev.assay.internal.settings.CommandLine;
import dev.assay.internal.settings.Key;
import dev.assay.internal.settings.Settings;
import dev.assay.internal.settings.Template;
import dev.assay.internal.text.Hashes;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Sets up what one check needs, in the order that the manual gives, and takes it down again. */
public final class CheckResources implements AutoCloseable {
    private final CheckDefinition check;
    private final RunOptions options;
    private final RunResources run;
    private final Launcher subjectLauncher;
    private final Launcher supportLauncher;
    private final Services services;
    private final Workspace workspace;
    private final Deadline deadline;
    private final Display display = new Display();
    private Environment environment = Environment.of(Map.of(), Map.of());
    private @Nullable MeasuringLock lock;
    private @Nullable Closeable turn;
    private boolean needsCleanUp;

    public CheckResources(CheckDefinition check, RunOptions options, RunResources run) {
        this(check, options, run, run.folder().logs(check.name()), run.services());
    }

    /** With no {@code shared} services to use, it starts its own. */
    CheckResources(
            CheckDefinition check, RunOptions options, RunResources run, LogFolder logs, @Nullable Services shared) {
        this.check = check;
        this.options = options;
        this.run = run;
        this.subjectLauncher = new Launcher(run.groups(), logs);
        this.supportLauncher = new Launcher(run.groups(), logs);
        this.services = new Services(supportLauncher, options.directory(), options.hosts(), shared);
        this.workspace = new Workspace(check.name(), options.directory(), logs);
        this.deadline = new Deadline(check.settings()
                .find(CommonKeys.TIMEOUT)
                .orElseGet(() -> check.gate().defaultTimeout(check.settings(), options.profile())));
    }

    /** Runs the steps before the check, starts its service, and then starts its clock. */
    public CheckContext prepare(Optional<CallingTest> caller) throws IOException, InterruptedException {
        Settings settings = check.settings();
        Map<String, String> handedOver = new HashMap<>(Map.of(
                "OUT", workspace.scratch("out").toString(),
                "PREFIX", workspace.scratch("prefix").toString(),
                "SOCKET", workspace.scratch("s").resolve("socket").toString(),
                "PORT", Integer.toString(Services.freePort())));
        environment = Environment.of(handedOver, withoutServiceAddresses(settings.map(CommonKeys.ENV)));
        step(DefectControls.PLANTING);
        step(CommonKeys.REQUIRES);
        needsCleanUp = true;
        step(CommonKeys.BEFORE);
        BuildFreshness.require(settings, options.directory());
        if (check.gate().measures()) {
            display.progress("waiting for another measuring check");
            lock = MeasuringLock.acquire(MeasuringLock.file(), settings.has(Spreading.START));
            handedOver.put(
                    MeasuringLock.VARIABLE,
                    workspace.scratch("lock").resolve("nested").toString());
        }
        Optional<RunningService> service = startService();
        service.ifPresent(running -> handedOver.putAll(running.variables()));
        environment = Environment.of(handedOver, settings.map(CommonKeys.ENV));
        awaitOtherShards();
        display.progress("");
        deadline.restart();
        Processes processes = new Processes(
                subjectLauncher, services, run.pool(), service, environment, options.directory(), deadline);
        return new CheckContext(
                check.name(), settings, seed(), options, caller, deadline, processes, workspace, display);
    }

    Deadline deadline() {
        return deadline;
    }

    Display display() {
        return display;
    }

    LogFolder logs() {
        return workspace.logs();
    }

    /** Ends the gate's processes and then the services, and gives the sanitizer reports that the gate did not take. */
    List<SanitizerReport> stopSubject(Duration grace) throws IOException {
        subjectLauncher.close();
        services.stop(grace);
        return subjectLauncher.takeReports();
    }

    /** Runs {@code after}, unless the check never got as far as {@code before}. */
    void runAfterStep() throws IOException, InterruptedException {
        if (needsCleanUp) {
            step(CommonKeys.AFTER);
        }
    }

    /** The sanitizer reports of services and steps, once they have ended. */
    List<SanitizerReport> takeSupportReports() {
        return supportLauncher.takeReports();
    }

    /** Safe to call from any thread. */
    void killAndDelete() throws IOException {
        try (workspace;
                supportLauncher) {
            subjectLauncher.close();
        }
    }

    @Override
    public void close() throws IOException {
        try (MeasuringLock held = lock;
                Closeable taken = turn;
                services) {
            killAndDelete();
        }
    }

    private long seed() {
        String share = check.settings()
                .find(Spreading.SHARD)
                .map(shard -> "\n" + shard.index())
                .orElse("");
        return Hashes.number(run.folder().header().seed() + "\n" + check.name() + share);
    }

    /** A variable that refers to a service's address gets its value once the service runs. */
    private static Map<String, Template> withoutServiceAddresses(Map<String, Template> variables) {
        Map<String, Template> early = new HashMap<>(variables);
        early.values()
                .removeIf(value -> value.requiredNames().stream().anyMatch(name -> name.matches("(PORT|SOCKET)_.*")));
        return early;
    }

    private Optional<RunningService> startService() throws IOException, InterruptedException {
        if (!check.settings().has(CommonKeys.SERVICE)) {
            return Optional.empty();
        }
        display.progress("starting the service");
        turn = services.awaitTurn(check.settings().get(CommonKeys.SERVICE));
        RunningService service = services.require(check.settings().get(CommonKeys.SERVICE));
        service.startCheck(!check.gate().measures());
        return Optional.of(service);
    }

    private void awaitOtherShards() throws InterruptedException {
        if (check.settings().has(Spreading.START)) {
            Instant start = check.settings().get(Spreading.START);
            display.progress("waiting until " + start);
            Thread.sleep(Math.max(0, start.toEpochMilli() - System.currentTimeMillis()));
        }
    }

    private void step(Key<CommandLine> key) throws IOException, InterruptedException {
        if (check.settings().has(key)) {
            display.progress(key.name());
            Launch launch = Launch.of(key.name(), check.settings().get(key), options.directory(), SetupSteps.TIMEOUT);
            SetupSteps.require("'" + key + "'", supportLauncher, launch.env(environment.own()));
        }
    }
}
