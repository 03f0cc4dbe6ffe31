package dev.assay.allocation.internal;

import static java.util.Objects.requireNonNull;

import dev.assay.experiment.Finding;
import dev.assay.internal.classpath.ClassPath;
import dev.assay.internal.classpath.JavaKeys;
import dev.assay.internal.classpath.SubjectClasses;
import dev.assay.internal.figures.SubjectFailed;
import dev.assay.internal.figures.ThrownMessage;
import dev.assay.internal.gate.CheckContext;
import dev.assay.internal.settings.Settings;
import dev.assay.internal.text.Formats;
import dev.assay.internal.text.Text;
import dev.assay.internal.worker.Worker;
import dev.assay.internal.worker.WorkerLost;
import dev.assay.internal.worker.WorkerSpec;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Counts in a worker JVM that has no thread-local allocation buffers, so its flight recorder sees every object. */
final class AllocationWorker implements AllocationCounter {
    private static final List<String> JVM_OPTIONS = List.of(
            "-XX:-UseTLAB",
            // The second compiler removes some allocations, but when and which varies from run to run.
            "-XX:TieredStopAtLevel=1",
            "-XX:+UnlockExperimentalVMOptions",
            "-XX:-UseFastUnorderedTimeStamps",
            "-XX:-UsePerfData",
            // Else the 128th call through any method handle spins a class.
            "-Djava.lang.invoke.MethodHandle.CUSTOMIZE_THRESHOLD=-1");

    /** Multiples of most small periods, so that an object in every second, third or tenth call has an exact mean. */
    private static final List<Integer> WINDOWS = List.of(24_000, 4_800, 1_200, 240, 60, 12, 4, 1);

    private static final Duration WINDOW_TIME = Duration.ofMillis(500);
    private static final int WINDOW_OBJECTS = 50_000;
    private static final int TYPICAL_OBJECT_BYTES = 24;
    private static final int STEADY_CONTROL_CALLS = 12;
    private static final long CONTROL_BYTES = 256 << 20;

    private final CheckContext context;
    private final Worker worker;
    private final Path folder;
    private final List<Path> classPath;
    private final Map<ComparedSide, AllocationTrace> real = new EnumMap<>(ComparedSide.class);

    /** Starts the worker, and waits until it has found the calls. */
    AllocationWorker(CheckContext context) throws IOException, InterruptedException {
        Settings settings = context.settings();
        this.context = context;
        this.folder = context.workspace().scratch("recordings");
        this.classPath = ClassPath.of(context);
        this.worker = Worker.start(
                context,
                WorkerSpec.of("worker", AllocationJob.class, classPath)
                        .instrumented()
                        .jvmOptions(JVM_OPTIONS)
                        .jvmOptions(List.of("-XX:FlightRecorderOptions=stackdepth=32,repository=" + folder))
                        .jvmOptions(settings.list(JavaKeys.JVM_OPTIONS))
                        // On JDK 17 the serial and parallel collectors allocate inline, unseen, even with no buffers.
                        .jvmOptions(List.of("-XX:+UseG1GC")));
        worker.offer(new AllocationMessages.Load(
                settings.list(AllocationGate.IGNORE_THREADS),
                settings.find(AllocationGate.CLASS).orElse(null),
                Stream.of(AllocationGate.METHOD, AllocationGate.VARIANT)
                        .flatMap(key -> settings.find(key).stream())
                        .toList()));
        try {
            worker.receive(AllocationMessages.Loaded.class, context.deadline().left());
        } catch (WorkerLost lost) {
            throw lost.inconclusive();
        }
    }

    @Override
    public MeanAllocation count(ComparedSide side) throws SubjectFailed, IOException, InterruptedException {
        Settings settings = context.settings();
        context.display().progress("warming up the " + Text.word(side));
        AllocationMessages.Pace pace = ask(
                new AllocationMessages.WarmUp(
                        side, settings.find(AllocationGate.WARM_UP).orElse(null)),
                side,
                AllocationMessages.Pace.class);
        double affordable = Math.min(
                WINDOW_TIME.toNanos() / pace.nanos(), WINDOW_OBJECTS / (1 + pace.bytes() / TYPICAL_OBJECT_BYTES));
        int calls = settings.find(AllocationGate.CALLS).orElse(window(affordable));
        context.display().progress("counting the " + Text.word(side));
        AllocationTrace trace = record(side, calls, 0, 0);
        if (!trace.isSteady()) {
            // What varies may be the tail of the warm-up. If it is not, it will still be there.
            trace = record(side, calls, 0, 0).after(trace);
        }
        real.put(side, trace);
        return MeanAllocation.of(trace);
    }

    @Override
    public MeanAllocation countWith(long extra, AllocationUnit unit, ComparedSide side)
            throws SubjectFailed, IOException, InterruptedException {
        AllocationTrace before = requireNonNull(real.get(side));
        int calls = before.isSteady() ? Math.min(before.calls(), STEADY_CONTROL_CALLS) : before.calls();
        return MeanAllocation.of(
                unit == AllocationUnit.OBJECTS
                        ? record(side, Math.min(calls, window((double) WINDOW_OBJECTS / extra)), extra, 0)
                        : record(side, Math.min(calls, window((double) CONTROL_BYTES / extra)), 0, extra));
    }

    @Override
    public void requireSubject() throws SubjectFailed, IOException, InterruptedException {
        Optional<String> named = context.settings().find(AllocationGate.CLASS);
        // A named method that allocates may be all the subject that there is.
        boolean isOwnSubject = named.isPresent()
                && !context.settings().has(JavaKeys.SUBJECT)
                && requireNonNull(real.get(ComparedSide.CALL)).total(AllocationUnit.OBJECTS) > 0;
        if (!isOwnSubject) {
            ask(
                    new AllocationMessages.RequireSubject(SubjectClasses.of(context, classPath, named)),
                    ComparedSide.CALL,
                    AllocationMessages.RequireSubject.class);
        }
    }

    @Override
    public long mostPlanted(AllocationUnit unit) {
        return unit == AllocationUnit.OBJECTS ? 2 * WINDOW_OBJECTS : CONTROL_BYTES;
    }

    @Override
    public void close() throws IOException {
        worker.close();
    }

    private AllocationTrace record(ComparedSide side, int calls, long extraObjects, long extraBytes)
            throws SubjectFailed, IOException, InterruptedException {
        Path file = folder.resolve("window.jfr");
        AllocationMessages.Recorded recorded = ask(
                new AllocationMessages.Window(side, calls, extraObjects, extraBytes, file),
                side,
                AllocationMessages.Recorded.class);
        return new FlightRecordingReader(context).read(file, calls, recorded.unfinished());
    }

    private <T> T ask(Record request, ComparedSide side, Class<T> answer) throws SubjectFailed, InterruptedException {
        String subject = "the " + Text.word(side);
        context.deadline().requireTimeLeft();
        try {
            worker.send(request);
            Record reply = worker.receive(Record.class, context.deadline().left());
            if (reply instanceof ThrownMessage thrown) {
                throw thrown.failure(subject, subject);
            }
            return answer.cast(reply);
        } catch (WorkerLost lost) {
            SubjectFailed.requireNotKilled(lost.exit());
            Finding finding = lost.timedOut()
                    ? Finding.of(
                            "timeout",
                            subject,
                            subject + " had not finished its calls after "
                                    + Formats.duration(context.deadline().timeout()))
                    : Finding.of("exit", subject, "the JVM " + lost.exit().describe() + " during " + subject);
            throw new SubjectFailed(finding.detail("output", lost.exit().lastWords()));
        }
    }

    private static int window(double affordable) {
        return WINDOWS.stream().filter(calls -> calls <= affordable).findFirst().orElse(1);
    }
}
