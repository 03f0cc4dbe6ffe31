package dev.assay.internal.run;

import dev.assay.experiment.Doubt;
import dev.assay.internal.files.Caches;
import dev.assay.internal.files.Folders;
import dev.assay.internal.gate.Definition;
import dev.assay.internal.gate.Spreading;
import dev.assay.internal.history.History;
import dev.assay.internal.platform.Platform;
import dev.assay.internal.process.Launcher;
import dev.assay.internal.process.SanitizerReport;
import dev.assay.internal.process.Spares;
import dev.assay.internal.report.Console;
import dev.assay.internal.report.RunFolder;
import dev.assay.internal.result.Report;
import dev.assay.internal.result.Result;
import dev.assay.internal.result.Verdict;
import dev.assay.internal.service.Services;
import dev.assay.internal.settings.Settings;
import dev.assay.internal.settings.UsageException;
import dev.assay.internal.text.Text;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;

/** Runs checks and keeps the run folder true at every moment, whatever ends the process. */
public final class Runner implements AutoCloseable {
    public static final String SHARED_SERVICES = "shared-services";

    private static final Duration TICK = Duration.ofMillis(250);
    private static final Duration PUBLISH_EVERY = Duration.ofSeconds(2);
    private static final Duration TIME_TO_UNWIND = Duration.ofSeconds(10);

    private final RunFolder folder;
    private final RunOptions options;
    private final Console console;
    private final Optional<History> history;
    private final Platform platform = Platform.open();
    private final Launcher sharedLauncher;
    private final Services sharedServices;
    private final Spares spares;
    private final Set<CheckContext> active = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean unpublished = new AtomicBoolean();
    private final AtomicBoolean failurePublished = new AtomicBoolean();
    private final Timer clock = new Timer("assay-clock", true);
    private final Thread onShutdown = new Thread(this::abort, "assay-shutdown");
    private volatile boolean aborted;
    private long published = System.nanoTime();
    private boolean ticking = true;

    public Runner(RunFolder folder, RunOptions options, Console console) {
        this.folder = folder;
        this.options = options;
        this.console = console;
        // A replay runs one input, so its figures say nothing about the check.
        this.history = options.history()
                .filter(file -> options.replay().isEmpty())
                .map(file -> new History(file, options.directory(), folder.header(), console::warn));
        this.sharedLauncher = new Launcher(platform, folder.logs(SHARED_SERVICES));
        this.sharedServices = new Services(sharedLauncher, options.directory(), options.hosts(), null);
        this.spares = new Spares(new Launcher(platform, folder.logs("shared-workers")));
        Runtime.getRuntime().addShutdownHook(onShutdown);
        clock.schedule(
                new TimerTask() {
                    @Override
                    public void run() {
                        tick();
                    }
                },
                TICK.toMillis(),
                TICK.toMillis());
    }

    /** Whether the process is on its way out, so that no further check should start. */
    public boolean isAborted() {
        return aborted;
    }

    /** Runs a validated check on the calling thread. */
    public Outcome run(Definition check, Door door) throws IOException {
        String name = check.name();
        String advice = "Assay was stopped while the check ran. Run it again.";
        record(
                name,
                Result.unfinished(name, check.gate().name(), "started and never finished", advice, door.rerun(name)));

        CheckContext context = new CheckContext(
                withSpares(check), options, folder, folder.logs(name), door.caller(), platform, sharedServices);
        active.add(context);
        try {
            Evidence evidence = new Trial(check, context).hold();
            evidence.addReports(sharedLauncher.takeReports());
            new Defects(check, options.directory(), folder.root(), retrial(door)).addTo(evidence);
            Outcome outcome = new Ruling(check, evidence, folder, door).give(context.elapsed());
            Result result = history.map(ledger -> ledger.record(check, outcome.result()))
                    .orElse(outcome.result());
            if (check.settings().has(Spreading.SHARD)) {
                // The next round starts from what all the shards have found.
                Folders.copyMissing(Caches.corpus(options.directory(), name), folder.corpus(name));
            }
            record(name, result);
            console.result(result);
            return new Outcome(result, outcome.cause());
        } finally {
            retire(context);
        }
    }

    /** Minimises a validated check's cached corpus, and says why not if it could not. */
    public Optional<Doubt> minimiseCorpus(Definition check) {
        Path logs = folder.logs(check.name()).resolve("minimise");
        CheckContext context =
                new CheckContext(withSpares(check), options, folder, logs, Optional.empty(), platform, sharedServices);
        active.add(context);
        try {
            return new Trial(check, context).minimiseCorpus().doubts().stream().findFirst();
        } finally {
            retire(context);
        }
    }

    /** Stops the shared services and writes the reports. */
    public Report finish() throws IOException {
        sharedServices.close();
        sharedLauncher.close();
        List<SanitizerReport> reports = sharedLauncher.takeReports();
        if (!reports.isEmpty()) {
            Result result = Ruling.ofSharedServices(reports);
            folder.record(result.name(), result);
            console.result(result);
        }
        return folder.publish();
    }

    @Override
    public void close() throws IOException {
        stopClock();
        try (platform;
                spares;
                sharedLauncher;
                sharedServices) {
            if (!aborted) {
                Runtime.getRuntime().removeShutdownHook(onShutdown);
            }
        }
    }

    /** A copy gets its own services, even shared ones, since the defect may be in them. */
    private Defects.Retrial retrial(Door door) {
        return (check, copy, defect) -> {
            Path logs = folder.logs(check.name()).resolve("defect-" + Folders.safeName(defect));
            RunOptions inCopy = new RunOptions(copy, options.hosts(), Optional.empty());
            CheckContext context =
                    new CheckContext(withSpares(check), inCopy, folder, logs, door.caller(), platform, null);
            active.add(context);
            try {
                if (aborted) {
                    context.cutShort("Assay was interrupted");
                }
                return new Trial(check, context).hold();
            } finally {
                retire(context);
            }
        };
    }

    private Definition withSpares(Definition check) {
        return check.overlaid(Settings.NONE.with(Spares.OF_RUN, spares));
    }

    private void retire(CheckContext context) {
        synchronized (active) {
            active.remove(context);
            active.notifyAll();
        }
    }

    private void record(String name, Result result) throws IOException {
        folder.record(name, result);
        unpublished.set(true);
        if (result.verdict() == Verdict.FAIL && !failurePublished.getAndSet(true)) {
            folder.publish();
        }
    }

    /** Waits for a tick that is under way, which would else write to the folder after the run has ended. */
    private synchronized void stopClock() {
        clock.cancel();
        ticking = false;
    }

    private synchronized void tick() {
        if (!ticking) {
            return;
        }
        active.forEach(context -> context.tick(console));
        if (System.nanoTime() - published >= PUBLISH_EVERY.toNanos() && unpublished.getAndSet(false)) {
            publishInBackground();
            published = System.nanoTime();
        }
    }

    private void publishInBackground() {
        try {
            folder.publish();
        } catch (IOException | UsageException e) {
            console.say(Text.line("The reports could not be written: " + e));
        }
    }

    /** Ctrl-C: lets each running check clean up and record that it was cut short. */
    private void abort() {
        aborted = true;
        active.forEach(context -> context.cutShort("Assay was interrupted"));
        long deadline = System.nanoTime() + TIME_TO_UNWIND.toNanos();
        try (platform) {
            synchronized (active) {
                while (!active.isEmpty() && System.nanoTime() - deadline < 0) {
                    active.wait(TICK.toMillis());
                }
            }
            active.forEach(CheckContext::killProcesses);
            sharedLauncher.close();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        publishInBackground();
    }
}
