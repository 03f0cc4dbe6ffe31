package dev.assay.internal.run;

import dev.assay.experiment.Control;
import dev.assay.experiment.Experiment;
import dev.assay.experiment.Judgement;
import dev.assay.internal.gate.CheckContext;
import dev.assay.internal.gate.Gate;
import dev.assay.internal.gate.Skippable;
import dev.assay.internal.keys.CommonKeys;
import dev.assay.internal.service.RunningService;
import java.time.Duration;
import java.util.Optional;

/** Observes and judges a check's subject, and then, if nothing is wrong, runs its controls. */
final class ExperimentRun implements CheckRun.Work {
    private final Gate gate;

    ExperimentRun(Gate gate) {
        this.gate = gate;
    }

    @Override
    public void run(CheckContext context, Evidence evidence) throws Exception {
        context.processes().service().map(RunningService::withNeeded).ifPresent(evidence::useServices);
        Experiment<?> experiment = gate.experiment(context);
        try (AutoCloseable resources = experiment instanceof AutoCloseable closeable ? closeable : () -> {}) {
            run(experiment, context, evidence);
        }
    }

    private <O> void run(Experiment<O> experiment, CheckContext context, Evidence evidence) throws Exception {
        long started = System.nanoTime();
        O observation;
        try {
            observation = experiment.observe();
        } finally {
            if (!Thread.currentThread().isInterrupted()) {
                context.processes()
                        .service()
                        .flatMap(RunningService::exitFinding)
                        .ifPresent(evidence::add);
            }
        }
        if (Thread.currentThread().isInterrupted()) {
            // What was seen may be the work of the interrupt and not of the subject.
            throw new InterruptedException();
        }
        Judgement judgement = withCoverage(experiment.judge(observation), context);
        evidence.add(judgement, context.display().exhibits());
        evidence.addReports(context.processes().takeReports());
        if (!evidence.isClean(context.settings().map(CommonKeys.KNOWN).keySet())) {
            return;
        }
        if (experiment instanceof Skippable skippable && skippable.wasSkipped()) {
            evidence.skip();
            return;
        }
        Optional<String> waiver = context.options()
                .replay()
                .map(input -> "a replay of one input")
                .or(() -> context.settings().find(CommonKeys.WAIVE_CONTROL));
        if (waiver.isPresent()) {
            evidence.waive(waiver.get());
            return;
        }
        context.display().progress("planting faults");
        long controlsStarted = System.nanoTime();
        context.deadline()
                .startControls(gate.controlTime(context.settings(), Duration.ofNanos(controlsStarted - started)));
        for (Control<O> control : experiment.controls(observation)) {
            new ControlRun<>(control, experiment::judge, context.deadline(), evidence).run();
        }
        context.display().notes().forEach(evidence::note);
        evidence.timeControls(Duration.ofNanos(System.nanoTime() - controlsStarted));
    }

    private static Judgement withCoverage(Judgement judgement, CheckContext context) {
        return context.processes()
                .service()
                .flatMap(service -> service.agent()
                        .map(agent -> agent.withCoverage(judgement, service, context.display()::exhibit)))
                .orElse(judgement);
    }
}
