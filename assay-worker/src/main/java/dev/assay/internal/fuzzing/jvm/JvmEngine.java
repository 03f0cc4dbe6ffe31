package dev.assay.internal.fuzzing.jvm;

import dev.assay.experiment.Control;
import dev.assay.experiment.Fault;
import dev.assay.experiment.Inconclusive;
import dev.assay.internal.fuzzing.Crash;
import dev.assay.internal.fuzzing.FuzzEngine;
import dev.assay.internal.fuzzing.FuzzObservation;
import dev.assay.internal.fuzzing.FuzzReach;
import dev.assay.internal.fuzzing.FuzzerProcess;
import dev.assay.internal.fuzzing.RepeatedInput;
import dev.assay.internal.fuzzing.SingleInputRun;
import dev.assay.internal.fuzzing.TargetSamples;
import dev.assay.internal.gate.CheckContext;
import dev.assay.internal.gate.Deadline;
import dev.assay.internal.worker.Worker;
import dev.assay.internal.worker.WorkerLost;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs a Java target in workers. */
public final class JvmEngine implements FuzzEngine {
    /** Past the timeout, but before the runner gives the check up. */
    private static final Duration GRACE = Duration.ofSeconds(2);

    private final Deadline deadline;
    private final FuzzWorkerLauncher workers;
    private final Duration hangLimit;
    private final List<FuzzWorkerLauncher.Started> replayers = new ArrayList<>();
    private final List<SearchProcess> fuzzers = new ArrayList<>();
    private @Nullable Worker replayer;
    private FuzzMessages.Ready target = new FuzzMessages.Ready(List.of(), false, TargetSamples.NONE);

    public JvmEngine(CheckContext context, FuzzTargetSpec spec, Duration hangLimit)
            throws IOException, InterruptedException {
        this.deadline = context.deadline();
        this.workers = new FuzzWorkerLauncher(context, spec);
        this.hangLimit = hangLimit;
    }

    @Override
    public SingleInputRun.Answer run(SingleInputRun single) throws IOException, InterruptedException {
        deadline.requireTimeLeft();
        return answer(single, single.limit(), single.input());
    }

    @Override
    public Optional<Crash> finishRuns(boolean tearDown) throws IOException, InterruptedException {
        if (replayer == null) {
            return Optional.empty();
        }
        SingleInputRun.Answer answer =
                answer(new FuzzMessages.Finish(tearDown), hangLimit, RepeatedInput.none(new byte[0]));
        if (tearDown && target.hasTearDown()) {
            reset();
        }
        return answer.failure().map(crash -> crash.from(Crash.Origin.NO_INPUT));
    }

    @Override
    public void reset() throws IOException {
        if (replayer != null) {
            replayer.close();
            replayer = null;
        }
    }

    @Override
    public FuzzerProcess mutate(FuzzerProcess.Plan plan) throws IOException, InterruptedException {
        SearchProcess fuzzer = new SearchProcess(workers, plan);
        fuzzers.add(fuzzer);
        return fuzzer;
    }

    @Override
    public TargetSamples samples() throws IOException, InterruptedException {
        replayer();
        return target.samples();
    }

    /** It takes a new worker, since some lines run only once in a JVM. */
    @Override
    public Optional<FuzzReach> reach(List<byte[]> inputs) throws IOException, InterruptedException {
        try (Worker worker = workers.start(FuzzMessages.Task.COVERAGE, null).worker()) {
            Duration patience = deadline.left().dividedBy(2);
            worker.receive(FuzzMessages.Ready.class, patience);
            worker.send(new FuzzMessages.Measure(inputs, hangLimit));
            return worker.receive(Record.class, patience) instanceof FuzzReach reach
                    ? Optional.of(reach)
                    : Optional.empty();
        } catch (WorkerLost | Inconclusive lost) {
            // The findings must not be lost for want of a figure.
            return Optional.empty();
        }
    }

    /** After a search, the single runs do not count, since reducing and repeating slices would skew the shares. */
    @Override
    public Map<String, Long> stages() throws IOException {
        List<FuzzWorkerLauncher.Started> searchers =
                fuzzers.stream().map(fuzzer -> fuzzer.started).toList();
        Map<String, Long> reached = new LinkedHashMap<>();
        for (FuzzWorkerLauncher.Started worker : searchers.isEmpty() ? replayers : searchers) {
            ProgressFile progress = ProgressFile.read(worker.progressFile(), false);
            for (int stage = 0; stage < target.stages().size(); stage++) {
                reached.merge(target.stages().get(stage), progress.reached(stage), Long::sum);
            }
        }
        return reached;
    }

    @Override
    public Control<FuzzObservation> control(List<byte[]> inputs) throws IOException, InterruptedException {
        if (!(require(new FuzzMessages.Plant(inputs, hangLimit)) instanceof FuzzMessages.Planted planted)) {
            throw new Inconclusive("the target hung while a throw was planted", "Let a RuntimeException through.");
        }
        Fault<FuzzObservation> fault = Fault.of(
                planted.description(),
                planted.obstacle() == null ? Fault.Site.SUBJECT : Fault.Site.INSTRUMENT,
                () -> Optional.of(FuzzObservation.of(planted.crash())),
                Fault.ofKind("hang").negate());
        Control<FuzzObservation> control = Control.of(
                fault, "The target swallows a RuntimeException. Catch or allow only what the subject documents.");
        return planted.obstacle() == null
                ? control
                : control.unproven("no bug was planted, as " + planted.obstacle() + "; set 'disposable'");
    }

    /** For a request that runs the user's code, which may end the worker. */
    private SingleInputRun.Answer answer(Record request, Duration limit, RepeatedInput input)
            throws IOException, InterruptedException {
        long patience = System.nanoTime() + limit.multipliedBy(2).plus(GRACE).toNanos();
        try {
            Record reply = ask(request);
            if (reply instanceof FuzzMessages.Stuck stuck) {
                reset();
                return new SingleInputRun.Answer(stuck.crash().withInput(input.bytes()), limit.toNanos());
            }
            return (SingleInputRun.Answer) reply;
        } catch (WorkerLost lost) {
            reset();
            if (lost.timedOut() && System.nanoTime() - patience < 0) {
                // It was cut short, which says nothing of the input.
                throw lost.inconclusive();
            }
            return new SingleInputRun.Answer(FuzzWorkerLauncher.crashOf(lost, input.bytes()), 0);
        }
    }

    private Record require(Record request) throws IOException, InterruptedException {
        try {
            return ask(request);
        } catch (WorkerLost lost) {
            throw lost.inconclusive();
        }
    }

    /** The worker ends a hang itself. Its clock stops while classes load, so only the timeout limits this. */
    private Record ask(Record request) throws IOException, InterruptedException, WorkerLost {
        Worker worker = replayer();
        worker.send(request);
        return worker.receive(Record.class, deadline.left().plus(GRACE));
    }

    private Worker replayer() throws IOException, InterruptedException {
        if (replayer == null) {
            FuzzWorkerLauncher.Started started = workers.start(FuzzMessages.Task.REPLAY, null);
            try {
                target = started.worker()
                        .receive(FuzzMessages.Ready.class, deadline.left().plus(GRACE));
            } catch (WorkerLost lost) {
                throw lost.inconclusive();
            }
            replayers.add(started);
            replayer = started.worker();
        }
        return replayer;
    }
}
