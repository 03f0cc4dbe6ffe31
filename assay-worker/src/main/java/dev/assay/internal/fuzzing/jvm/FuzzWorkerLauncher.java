package dev.assay.internal.fuzzing.jvm;

import dev.assay.internal.classpath.ClassPath;
import dev.assay.internal.classpath.JavaKeys;
import dev.assay.internal.classpath.JazzerJars;
import dev.assay.internal.classpath.SubjectClasses;
import dev.assay.internal.fuzzing.Crash;
import dev.assay.internal.fuzzing.FuzzerProcess;
import dev.assay.internal.gate.CheckContext;
import dev.assay.internal.guard.SideEffectGuard;
import dev.assay.internal.process.ProcessExit;
import dev.assay.internal.text.Text;
import dev.assay.internal.worker.Worker;
import dev.assay.internal.worker.WorkerLost;
import dev.assay.internal.worker.WorkerSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Starts the workers of one Java target, each with a progress file. */
final class FuzzWorkerLauncher {
    private static final List<String> COMMON_OPTIONS = List.of(
            "-ea",
            "-Xmx1g",
            "-XX:+UseSerialGC",
            // A target may read Jazzer.SEED, and its findings must replay.
            "-Djazzer.internal.seed=1",
            "-XX:+IgnoreUnrecognizedVMOptions",
            "--enable-native-access=ALL-UNNAMED",
            // Without these, the watchdog cannot look at a thread that is in a counted loop.
            "-XX:+UseCountedLoopSafepoints",
            "-XX:LoopStripMiningIter=1000");
    /** Probes can make a method so long that the JIT would pass it over. A crash needs its stack to be told apart. */
    private static final List<String> SEARCH_OPTIONS =
            List.of("-XX:-DontCompileHugeMethods", "-XX:-OmitStackTraceInFastThrow");

    /** Below this, the optimising compiler takes more time than it saves. */
    private static final int RUNS_WORTH_OPTIMISING = 100_000;

    record Started(Worker worker, Path progressFile) {}

    private final CheckContext context;
    private final FuzzTargetSpec target;
    private final List<Path> classPath;
    private final SubjectClasses subject;
    private final List<Path> jazzer;

    FuzzWorkerLauncher(CheckContext context, FuzzTargetSpec target) throws IOException, InterruptedException {
        this.context = context;
        this.target = target;
        this.classPath = ClassPath.of(context);
        this.subject = SubjectClasses.of(context, classPath, target.targetClass());
        this.jazzer = JazzerJars.jazzer(context);
    }

    /** Unless it searches, which takes a plan, the worker starts by sending {@link FuzzMessages.Ready}. */
    Started start(FuzzMessages.Task task, FuzzerProcess.@Nullable Plan plan) throws IOException, InterruptedException {
        List<Path> all = new ArrayList<>(jazzer);
        boolean detectors = target.detectors() && task != FuzzMessages.Task.COVERAGE;
        if (!detectors) {
            all.add(JazzerJars.jazzerRuntime(jazzer));
        }
        all.addAll(classPath);
        boolean isBrief = task == FuzzMessages.Task.COVERAGE || (plan != null && plan.runs() < RUNS_WORTH_OPTIMISING);
        WorkerSpec spec = WorkerSpec.of(Text.word(task), FuzzJob.class, all)
                .instrumented()
                .jvmOptions(COMMON_OPTIONS)
                .jvmOptions(task == FuzzMessages.Task.SEARCH ? SEARCH_OPTIONS : List.of())
                .jvmOptions(isBrief ? List.of("-XX:TieredStopAtLevel=1") : List.of())
                // Jazzer unpacks its libraries there, and a worker that is killed cannot clean up.
                .jvmOptions(List.of("-Djava.io.tmpdir=" + context.workspace().scratch("tmp")))
                .jvmOptions(context.settings().list(JavaKeys.JVM_OPTIONS));
        Worker worker = Worker.start(context, target.targetClass().isPresent() ? spec.withoutReentry() : spec);
        Path progress = Files.createFile(context.workspace().scratch("fuzz").resolve("progress"));
        boolean guarded = task == FuzzMessages.Task.REPLAY && SideEffectGuard.isWanted(context.settings());
        String source = target.source().getName();
        worker.offer(
                new FuzzMessages.Setup(task, source, target.parameters(), subject, detectors, guarded, progress, plan));
        return new Started(worker, progress);
    }

    /** The crash that stands for a worker that ended with no word. */
    static Crash crashOf(WorkerLost lost, byte[] input) {
        if (lost.timedOut()) {
            return Crash.hang("", input);
        }
        ProcessExit exit = lost.exit();
        if (exit.status() == Crash.KILLED) {
            throw lost.inconclusive();
        }
        return Crash.of(
                Crash.Kind.EXIT, "status " + exit.status(), String.valueOf(lost.getMessage()), exit.lastWords(), input);
    }
}
