package dev.assay.soak.internal.watched;

import dev.assay.experiment.Inconclusive;
import dev.assay.internal.classpath.ClassPath;
import dev.assay.internal.classpath.JavaKeys;
import dev.assay.internal.classpath.SubjectClasses;
import dev.assay.internal.gate.CheckContext;
import dev.assay.internal.process.ProcessExit;
import dev.assay.internal.worker.Worker;
import dev.assay.internal.worker.WorkerLost;
import dev.assay.internal.worker.WorkerSpec;
import dev.assay.soak.internal.cycle.CycleCounts;
import dev.assay.soak.internal.cycle.CycleFailedException;
import dev.assay.soak.internal.cycle.CycleFailure;
import dev.assay.soak.internal.cycle.CycleOptions;
import dev.assay.soak.internal.cycle.CycleSpan;
import dev.assay.soak.internal.trend.MetricKind;
import dev.assay.soak.internal.trend.MetricValue;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** A JVM of its own, where nothing else disturbs the heap. */
public final class SoakWorker implements JvmTarget {
    /** On top of the limits that the worker itself enforces, which give a better message. */
    private static final Duration GRACE = Duration.ofSeconds(5);

    private static final Duration TIME_TO_SAMPLE = Duration.ofMinutes(5);
    private static final List<String> OPTIONS = List.of(
            // It is the quickest to collect a small heap.
            "-XX:+UseSerialGC",
            // What a collection would clear under pressure is not retained.
            "-XX:SoftRefLRUPolicyMSPerMB=0",
            // Else dead space is left in place, and counted as arrays.
            "-XX:MarkSweepDeadRatio=0",
            // The optimising compiler goes on making objects of its own for much longer.
            "-XX:TieredStopAtLevel=1",
            "-XX:+ExitOnOutOfMemoryError");

    private final Worker worker;
    private final Duration timeToRun;

    private SoakWorker(Worker worker, CycleOptions options) {
        this.worker = worker;
        this.timeToRun = options.cycleTimeout()
                .plus(options.settleWithin().multipliedBy(2))
                .plus(options.outage())
                .plus(GRACE);
    }

    /**
     * Starts a worker for a named class, or else for the cycle of the calling test.
     *
     * @throws Inconclusive if it does not get as far as the cycle
     */
    public static SoakWorker start(CheckContext context, Optional<String> target, CycleOptions options)
            throws IOException, InterruptedException {
        List<Path> classPath = ClassPath.of(context);
        SubjectClasses subject = SubjectClasses.of(context, classPath, target.map(named -> named.split("#", 2)[0]));
        WorkerSpec spec = WorkerSpec.of("soak", SoakJob.class, classPath)
                .jvmOptions(OPTIONS)
                .jvmOptions(context.settings().list(JavaKeys.JVM_OPTIONS));
        context.deadline().restart();
        Worker worker = Worker.start(context, target.isPresent() ? spec.withoutReentry() : spec);
        try {
            worker.send(new SoakMessages.Start(options, target.orElse(null), subject));
            worker.receive(SoakMessages.Done.class, context.deadline().left());
            context.deadline().restart();
            return new SoakWorker(worker, options);
        } catch (WorkerLost e) {
            worker.close();
            throw e.inconclusive();
        } catch (Inconclusive e) {
            worker.close();
            throw e;
        }
    }

    @Override
    public SubjectEvidence examine() throws CycleFailedException, InterruptedException {
        return ask(new SoakMessages.Examine(), SubjectEvidence.class, TIME_TO_SAMPLE);
    }

    @Override
    public void plant(double objectsPerCycle) throws CycleFailedException, InterruptedException {
        ask(new SoakMessages.Plant(objectsPerCycle), SoakMessages.Done.class, TIME_TO_SAMPLE);
    }

    @Override
    public CycleCounts run(CycleSpan span) throws CycleFailedException, InterruptedException {
        return ask(new SoakMessages.Run(span), CycleCounts.class, span.time().plus(timeToRun));
    }

    @Override
    public void settle() throws CycleFailedException, InterruptedException {
        ask(new SoakMessages.Settle(), SoakMessages.Done.class, timeToRun);
    }

    @Override
    public List<MetricValue> sample() throws CycleFailedException, InterruptedException {
        return ask(new SoakMessages.Sample(), SoakMessages.Levels.class, TIME_TO_SAMPLE)
                .levels();
    }

    @Override
    public ResourceFootprint footprint() throws CycleFailedException, InterruptedException {
        return ask(new SoakMessages.MeasureFootprint(), ResourceFootprint.class, TIME_TO_SAMPLE);
    }

    @Override
    public List<String> inventory(MetricKind kind) throws CycleFailedException, InterruptedException {
        return ask(new SoakMessages.ListResources(kind), SoakMessages.Names.class, TIME_TO_SAMPLE)
                .names();
    }

    @Override
    public void dumpHeap(Path file) throws CycleFailedException, InterruptedException {
        ask(new SoakMessages.Dump(file), SoakMessages.Done.class, TIME_TO_SAMPLE);
    }

    @Override
    public void close() throws IOException {
        worker.close();
    }

    private <T> T ask(Record request, Class<T> type, Duration limit) throws CycleFailedException, InterruptedException {
        try {
            worker.send(request);
            Record answer = worker.receive(Record.class, limit);
            if (answer instanceof CycleFailure failure) {
                throw new CycleFailedException(failure);
            }
            return type.cast(answer);
        } catch (WorkerLost lost) {
            if (lost.timedOut()) {
                throw new CycleFailedException("timeout", "", "a cycle did not end, even when it was interrupted", "");
            }
            ProcessExit exit = lost.exit();
            throw new CycleFailedException(
                    "exit", "", "the JVM that ran the cycles " + exit.describe(), exit.lastWords());
        }
    }
}
