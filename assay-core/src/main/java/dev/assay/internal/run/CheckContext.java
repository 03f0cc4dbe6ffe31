package dev.assay.internal.run;

import dev.assay.Command;
import dev.assay.internal.files.Caches;
import dev.assay.internal.files.Scratch;
import dev.assay.internal.gate.Caller;
import dev.assay.internal.gate.CommonKeys;
import dev.assay.internal.gate.Context;
import dev.assay.internal.gate.Definition;
import dev.assay.internal.gate.HostRule;
import dev.assay.internal.gate.Profile;
import dev.assay.internal.gate.Spreading;
import dev.assay.internal.platform.Platform;
import dev.assay.internal.process.Child;
import dev.assay.internal.process.Environment;
import dev.assay.internal.process.Launch;
import dev.assay.internal.process.Launcher;
import dev.assay.internal.process.SanitizerReport;
import dev.assay.internal.process.Steps;
import dev.assay.internal.report.Console;
import dev.assay.internal.report.RunFolder;
import dev.assay.internal.result.Exhibit;
import dev.assay.internal.service.RunningService;
import dev.assay.internal.service.ServiceSpec;
import dev.assay.internal.service.Services;
import dev.assay.internal.settings.Key;
import dev.assay.internal.settings.Settings;
import dev.assay.internal.settings.Template;
import dev.assay.internal.text.Figures;
import dev.assay.internal.text.Hashes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** The resources of one running check, and its clock. */
final class CheckContext implements Context {
    /** Gates end at their timeout with a finding. One that is still going this much later is stuck. */
    private static final Duration BACKSTOP = Duration.ofSeconds(30);

    private final Definition check;
    private final RunOptions options;
    private final RunFolder folder;
    private final Path logs;
    private final Optional<Caller> caller;
    private final Launcher launcher;
    private final Launcher serviceLauncher;
    private final Services services;
    private final Profile profile;
    private final Duration timeout;
    private final Scratch scratch = new Scratch();
    private final List<Exhibit> exhibits = new CopyOnWriteArrayList<>();
    private final Thread thread = Thread.currentThread();
    private final long started = System.nanoTime();
    private Environment environment = new Environment(Map.of());
    private Optional<RunningService> service = Optional.empty();
    private volatile OptionalLong deadline = OptionalLong.empty();
    private volatile String status = "";
    private @Nullable MeasuringLock lock;
    private @Nullable String cutShort;
    private boolean interruptible = true;

    CheckContext(
            Definition check,
            RunOptions options,
            RunFolder folder,
            Path logs,
            Optional<Caller> caller,
            Platform platform,
            @Nullable Services shared) {
        this.check = check;
        this.options = options;
        this.folder = folder;
        this.logs = logs;
        this.caller = caller;
        this.launcher = new Launcher(platform, logs);
        this.serviceLauncher = new Launcher(platform, logs);
        this.services = new Services(serviceLauncher, options.directory(), options.hosts(), shared);
        this.profile = Profile.valueOf(folder.header().profile().toUpperCase(Locale.ROOT));
        this.timeout = check.settings()
                .find(CommonKeys.TIMEOUT)
                .orElseGet(() -> check.gate().defaultTimeout(check.settings(), profile));
    }

    @Override
    public String name() {
        return check.name();
    }

    @Override
    public Settings settings() {
        return check.settings();
    }

    @Override
    public Profile profile() {
        return profile;
    }

    @Override
    public long seed() {
        String share = settings()
                .find(Spreading.SHARD)
                .map(shard -> "\n" + shard.index())
                .orElse("");
        return Hashes.number(folder.header().seed() + "\n" + name() + share);
    }

    @Override
    public Path directory() {
        return options.directory();
    }

    @Override
    public Duration timeout() {
        return timeout;
    }

    @Override
    public Duration timeLeft() {
        OptionalLong end = deadline;
        return end.isPresent() ? Duration.ofNanos(Math.max(0, end.getAsLong() - System.nanoTime())) : timeout;
    }

    @Override
    public Optional<Path> replay() {
        return options.replay();
    }

    @Override
    public Optional<Caller> caller() {
        return caller;
    }

    @Override
    public HostRule hosts() {
        return options.hosts();
    }

    @Override
    public Optional<RunningService> service() {
        return service;
    }

    @Override
    public RunningService startService(ServiceSpec spec) throws IOException, InterruptedException {
        return services.require(spec);
    }

    @Override
    public Map<String, String> environment() {
        return environment.own();
    }

    @Override
    public String expand(Template template) {
        return environment.expand(template);
    }

    @Override
    public Launch launch(String label, Command command) {
        return Launch.of(label, command, directory(), timeLeft()).env(environment());
    }

    @Override
    public Child start(Launch launch) throws IOException {
        return launcher.start(launch);
    }

    @Override
    public Path scratch(String label) throws IOException {
        return scratch.folder(label);
    }

    @Override
    public Path logs() throws IOException {
        return Files.createDirectories(logs);
    }

    @Override
    public Path cache(String name) throws IOException {
        return Files.createDirectories(Caches.folder(directory(), name));
    }

    @Override
    public void progress(String newStatus) {
        status = newStatus;
    }

    @Override
    public void exhibit(Exhibit exhibit) {
        exhibits.add(exhibit);
    }

    List<Exhibit> exhibits() {
        return List.copyOf(exhibits);
    }

    Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - started);
    }

    void prepareEnvironment() throws IOException {
        Map<String, String> handedOver = Map.of(
                "OUT", scratch("out").toString(),
                "PREFIX", scratch("prefix").toString(),
                "SOCKET", scratch("s").resolve("socket").toString(),
                "PORT", Integer.toString(Services.freePort()));
        // A variable that refers to a service's address gets its value once the service runs.
        Map<String, Template> early = new HashMap<>(settings().map(CommonKeys.ENV));
        early.values()
                .removeIf(value -> value.requiredNames().stream().anyMatch(name -> name.matches("(PORT|SOCKET)_.*")));
        environment = Environment.of(handedOver, early);
    }

    /** Waits for the time at which the shards of a spread check have agreed to start, if there is one. */
    void awaitStart() throws InterruptedException {
        if (settings().has(Spreading.START)) {
            Instant start = settings().get(Spreading.START);
            progress("waiting until " + start);
            Thread.sleep(Math.max(0, start.toEpochMilli() - System.currentTimeMillis()));
            progress("");
        }
    }

    /** Waits until no other check is measuring. The lock is held until the check is released. */
    void takeMeasuringLock() throws IOException, InterruptedException {
        progress("waiting for another measuring check");
        lock = MeasuringLock.acquire(MeasuringLock.file(), settings().has(Spreading.START));
        progress("");
        Map<String, String> own = new HashMap<>(environment());
        own.put(MeasuringLock.VARIABLE, scratch("lock").resolve("nested").toString());
        environment = new Environment(own);
    }

    void startService() throws IOException, InterruptedException {
        Optional<ServiceSpec> spec = settings().find(CommonKeys.SERVICE);
        if (spec.isPresent()) {
            progress("starting the service");
            service = Optional.of(services.require(spec.get()));
            progress("");
        }
        Map<String, String> handedOver = new HashMap<>(environment());
        handedOver.keySet().removeAll(settings().map(CommonKeys.ENV).keySet());
        service.ifPresent(running -> handedOver.putAll(running.variables()));
        environment = Environment.of(handedOver, settings().map(CommonKeys.ENV));
    }

    /** Runs {@code requires}, {@code before} or {@code after}, if it is set. */
    void step(Key<Command> key) throws IOException, InterruptedException {
        Optional<Command> command = settings().find(key);
        if (command.isPresent()) {
            progress(key.name());
            Steps.require(
                    "'" + key + "'",
                    serviceLauncher,
                    launch(key.name(), command.get()).timeout(Steps.TIMEOUT));
            progress("");
        }
    }

    @Override
    public void restartClock() {
        deadline = OptionalLong.of(System.nanoTime() + timeout.toNanos());
    }

    @Override
    public List<SanitizerReport> takeReports() {
        return launcher.takeReports();
    }

    void tick(Console console) {
        OptionalLong end = deadline;
        if (end.isPresent() && System.nanoTime() - end.getAsLong() > BACKSTOP.toNanos()) {
            cutShort("it was still running well past its timeout of " + Figures.duration(timeout));
        }
        if (elapsed().toSeconds() >= 1) {
            console.progress(name(), elapsed(), status);
        }
    }

    synchronized void cutShort(String reason) {
        if (interruptible && cutShort == null) {
            cutShort = reason;
            thread.interrupt();
        }
    }

    /** Ends the time in which the check can be cut short, and says why if it was. */
    synchronized Optional<String> stopClock() {
        interruptible = false;
        deadline = OptionalLong.empty();
        if (Thread.interrupted() && cutShort == null) {
            cutShort = "its thread was interrupted";
        }
        return Optional.ofNullable(cutShort);
    }

    void stopSubject() throws IOException {
        try (services) {
            launcher.close();
        }
    }

    /** Ends all that is left, and gives the reports of services and steps. */
    List<SanitizerReport> release() throws IOException {
        try (MeasuringLock held = lock;
                scratch) {
            killProcesses();
            return serviceLauncher.takeReports();
        }
    }

    void killProcesses() {
        try (serviceLauncher) {
            launcher.close();
        }
    }
}
