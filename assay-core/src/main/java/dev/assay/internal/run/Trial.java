package dev.assay.internal.run;

import dev.assay.experiment.Control;
import dev.assay.experiment.Doubt;
import dev.assay.experiment.Experiment;
import dev.assay.experiment.Finding;
import dev.assay.experiment.Inconclusive;
import dev.assay.internal.gate.CommonKeys;
import dev.assay.internal.gate.Definition;
import dev.assay.internal.gate.Freshness;
import dev.assay.internal.gate.Gate;
import dev.assay.internal.service.RunningService;
import dev.assay.internal.settings.Settings;
import dev.assay.internal.settings.UsageException;
import dev.assay.internal.text.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Takes one check from its preconditions, through the real run and the controls, to cleaning up. */
final class Trial {
    private interface Stage {
        void run() throws Exception;
    }

    private final Gate gate;
    private final Settings settings;
    private final CheckContext context;
    private final Evidence evidence = new Evidence();
    private boolean prepared;

    Trial(Definition check, CheckContext context) {
        this.gate = check.gate();
        this.settings = check.settings();
        this.context = context;
    }

    Evidence hold() {
        return around(this::examine);
    }

    /** Prepares as for a run, and only minimises the corpus. */
    Evidence minimiseCorpus() {
        return around(() -> gate.spreading().orElseThrow().minimiseCorpus(context));
    }

    private Evidence around(Stage work) {
        Optional<Throwable> failure = failureOf(() -> {
            prepare();
            work.run();
        });
        context.stopClock()
                .map(reason ->
                        new Doubt("cut short: " + reason, "Run it again, with a longer 'timeout' if it needs one."))
                .or(() -> failure.map(this::explain))
                .ifPresent(evidence::add);
        cleanUp(context::stopSubject);
        if (evidence.judgement().isEmpty()) {
            evidence.addReports(context.takeReports());
        }
        if (prepared) {
            cleanUp(() -> context.step(CommonKeys.AFTER));
        }
        cleanUp(() -> evidence.addReports(context.release()));
        return evidence;
    }

    private void prepare() throws IOException, InterruptedException {
        context.prepareEnvironment();
        context.step(Defects.PLANTING);
        context.step(CommonKeys.REQUIRES);
        prepared = true;
        context.step(CommonKeys.BEFORE);
        Freshness.require(settings, context.directory());
        if (gate.measures()) {
            context.takeMeasuringLock();
        }
        context.startService();
        context.awaitStart();
        context.restartClock();
    }

    private void examine() throws Exception {
        Experiment<?> experiment = gate.experiment(context);
        try (AutoCloseable resources = experiment instanceof AutoCloseable closeable ? closeable : () -> {}) {
            conduct(experiment);
        }
    }

    private <O> void conduct(Experiment<O> experiment) throws Exception {
        O observation;
        try {
            observation = experiment.observe();
        } finally {
            context.service().flatMap(RunningService::exitFinding).ifPresent(evidence::add);
        }
        if (Thread.currentThread().isInterrupted()) {
            // What was seen may be the work of the interrupt and not of the subject.
            throw new InterruptedException();
        }
        evidence.add(experiment.judge(observation), context.exhibits());
        evidence.addReports(context.takeReports());

        Set<String> seen = evidence.findings().stream().map(Finding::id).collect(Collectors.toSet());
        if (!settings.map(CommonKeys.KNOWN).keySet().containsAll(seen)
                || !evidence.doubts().isEmpty()) {
            return;
        }
        Optional<String> waiver = context.replay()
                .map(input -> "a replay of one input")
                .or(() -> settings.find(CommonKeys.WAIVE_CONTROL));
        if (waiver.isPresent()) {
            evidence.waive(waiver.get());
            return;
        }
        context.progress("planting faults");
        context.restartClock();
        List<Control<O>> controls = experiment.controls(observation);
        if (controls.isEmpty() && settings.map(CommonKeys.DEFECTS).isEmpty()) {
            evidence.add(
                    new Doubt("it has no control", "Give it a fault to catch, or set 'waive-control' with a reason."));
        }
        for (Control<O> control : controls) {
            new ControlRun<>(experiment, control, seen, context::restartClock).addTo(evidence);
        }
    }

    private void cleanUp(Stage stage) {
        failureOf(stage).map(this::explain).ifPresent(evidence::add);
    }

    private static Optional<Throwable> failureOf(Stage stage) {
        try {
            stage.run();
            return Optional.empty();
        } catch (Exception | AssertionError | LinkageError | VirtualMachineError e) {
            return Optional.of(e);
        }
    }

    private Doubt explain(Throwable failure) {
        if (failure instanceof Inconclusive inconclusive) {
            return inconclusive.doubt();
        }
        if (failure instanceof UsageException) {
            return new Doubt(String.valueOf(failure.getMessage()), "Correct that, and run it again.");
        }
        if (failure instanceof InterruptedException) {
            return new Doubt("cut short: its thread was interrupted", "Run it again.");
        }
        try {
            Path log = Files.writeString(context.logs().resolve("error.log"), Text.printable(Text.stackTrace(failure)));
            return new Doubt("it could not be run: " + failure, "The stack trace is in " + log);
        } catch (IOException e) {
            return new Doubt("it could not be run: " + failure, "Its log could not be written either: " + e);
        }
    }
}
