package dev.assay.internal.fuzzing.jvm;

import dev.assay.experiment.Inconclusive;
import dev.assay.internal.fuzzing.FuzzReach;
import dev.assay.internal.fuzzing.FuzzerProcess;
import dev.assay.internal.fuzzing.SingleInputRun;
import dev.assay.internal.guard.SideEffectGuard;
import dev.assay.internal.threads.UncaughtExceptions;
import dev.assay.internal.worker.Job;
import dev.assay.internal.worker.WorkerJobContext;
import java.io.IOException;
import java.util.concurrent.ExecutionException;

/** A worker of the Java engine, which does one of the {@link FuzzMessages.Task}s. */
public final class FuzzJob implements Job {
    @Override
    public void run(WorkerJobContext job) throws Exception {
        FuzzMessages.Setup setup = job.receive(FuzzMessages.Setup.class);
        FuzzerProcess.Plan plan = setup.plan();
        if (setup.detectors()) {
            JazzerRuntime.installDetectors(job.instrumentation(), setup.subject());
        }
        SideEffectGuard guard =
                setup.guarded() ? SideEffectGuard.install(job.instrumentation()) : SideEffectGuard.lifted();
        FuzzInstrumenter classes = FuzzInstrumenter.install(job.instrumentation(), setup.subject(), setup.task());
        ReachMeter meter = setup.task() == FuzzMessages.Task.COVERAGE
                ? new ReachMeter(job.instrumentation(), setup.subject(), classes)
                : null;
        CrashClassifier classifier = new CrashClassifier(classes::isSubject);
        InputHangWatchdog hangs = new InputHangWatchdog(
                classes::loads, hang -> leave(job, new FuzzMessages.Stuck(classifier.of(hang, new byte[0]))));
        UncaughtExceptions uncaught = UncaughtExceptions.inWorker();
        SubjectThreads threads = new SubjectThreads();
        Object factory = Class.forName(setup.source()).getConstructor().newInstance();
        job.atCheck(lambdas -> {
            FuzzTarget target = ((FuzzTargetSpec.Factory) factory).target(lambdas, setup.parameters());
            JazzerRuntime.targetIsReady(setup.subject().entry());
            if (target.stages().size() > ProgressFile.MAX_STAGES) {
                throw new Inconclusive(
                        "the target has more than the limit of " + ProgressFile.MAX_STAGES + " stages", "Join some.");
            }
            ProgressFile progress = ProgressFile.map(setup.progressFile(), plan == null ? 0 : plan.maxLength());
            TargetRunner runner = new TargetRunner(target, progress, classifier, hangs, uncaught, threads);
            if (plan != null) {
                new FuzzLoop(job, plan, runner).search();
            }
            job.send(new FuzzMessages.Ready(target.stages(), target.tearDown().isPresent(), target.samples()));
            if (meter != null) {
                FuzzMessages.Measure request = job.receive(FuzzMessages.Measure.class);
                FuzzReach reach = meter.measure(runner, request.inputs(), request.limit());
                runner.finish(true);
                leave(job, reach);
            }
            while (true) {
                job.send(reply(job.receive(Record.class), runner, classes, guard));
            }
        });
    }

    /** Sends a last message, from any thread, and ends the worker. */
    static void leave(WorkerJobContext job, Record last) {
        try {
            job.send(last);
        } catch (IOException e) {
            System.err.println(e);
        }
        Runtime.getRuntime().halt(0);
    }

    private static Record reply(Record request, TargetRunner runner, FuzzInstrumenter classes, SideEffectGuard guard)
            throws InterruptedException, ExecutionException {
        if (request instanceof SingleInputRun single) {
            return runner.answer(single);
        } else if (request instanceof FuzzMessages.Finish finish) {
            return new SingleInputRun.Answer(runner.finish(finish.tearDown()), 0);
        }
        FuzzMessages.Plant plant = (FuzzMessages.Plant) request;
        return new ThrowControl(classes, guard, runner, plant.limit()).plant(plant.inputs());
    }
}
