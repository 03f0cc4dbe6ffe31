package dev.assay.internal.fuzzing.jvm;

import dev.assay.internal.fuzzing.Crash;
import dev.assay.internal.fuzzing.FuzzerProcess;
import dev.assay.internal.text.Formats;
import dev.assay.internal.worker.WorkerLost;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** A worker that mutates. */
final class SearchProcess implements FuzzerProcess {
    private static final Duration TIME_TO_STOP = Duration.ofSeconds(20);

    final FuzzWorkerLauncher.Started started;
    private OptionalLong stopAsked = OptionalLong.empty();

    SearchProcess(FuzzWorkerLauncher workers, Plan plan) throws IOException, InterruptedException {
        this.started = workers.start(FuzzMessages.Task.SEARCH, plan);
    }

    @Override
    public Progress poll(Duration patience) throws IOException, InterruptedException {
        List<Crash> crashes = new ArrayList<>();
        State state = receive(patience, crashes);
        ProgressFile progress = ProgressFile.read(started.progressFile(), false);
        return new Progress(state, crashes, progress.executions(), progress.edges());
    }

    @Override
    public void skipHangsIn(String method) {
        started.worker().offer(new FuzzMessages.SkipHangs(method));
    }

    @Override
    public void stop() {
        if (stopAsked.isEmpty()) {
            stopAsked = OptionalLong.of(System.nanoTime());
            started.worker().offer(new FuzzMessages.Stop());
        }
    }

    @Override
    public void close() throws IOException {
        started.worker().close();
    }

    private State receive(Duration patience, List<Crash> crashes) throws IOException, InterruptedException {
        try {
            Record message = started.worker().poll(Record.class, patience).orElse(null);
            while (message instanceof Crash crash) {
                crashes.add(crash);
                message = started.worker().poll(Record.class, Duration.ZERO).orElse(null);
            }
            if (message instanceof FuzzMessages.Stuck stuck) {
                crashes.add(stuck.crash().withInput(lastInput()));
                return State.DIED;
            } else if (message instanceof FuzzMessages.Done done) {
                Optional.ofNullable(done.atTheEnd()).ifPresent(crashes::add);
                return State.DONE;
            }
        } catch (WorkerLost lost) {
            if (executions() == 0) {
                throw lost.inconclusive();
            }
            crashes.add(FuzzWorkerLauncher.crashOf(lost, lastInput()));
            return State.DIED;
        }
        if (stopAsked.isEmpty() || System.nanoTime() - stopAsked.getAsLong() <= TIME_TO_STOP.toNanos()) {
            return State.RUNNING;
        }
        if (executions() > 0) {
            String trace = "It did not stop within " + Formats.duration(TIME_TO_STOP)
                    + ". A tear-down, a repair hook or a static initialiser does not return.";
            crashes.add(Crash.hang(trace, new byte[0]).from(Crash.Origin.NO_INPUT));
        }
        return State.DONE;
    }

    private long executions() throws IOException {
        return ProgressFile.read(started.progressFile(), false).executions();
    }

    private byte[] lastInput() throws IOException {
        return ProgressFile.read(started.progressFile(), true).input();
    }
}
