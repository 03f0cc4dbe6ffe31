package dev.assay.internal.mutation;

import dev.assay.experiment.Doubt;
import dev.assay.experiment.Inconclusive;
import dev.assay.internal.classpath.JavaKeys;
import dev.assay.internal.classpath.SubjectClasses;
import dev.assay.internal.gate.CheckContext;
import dev.assay.internal.guard.SideEffectGuard;
import dev.assay.internal.guard.WrittenFiles;
import dev.assay.internal.keys.CommonKeys;
import dev.assay.internal.worker.Worker;
import dev.assay.internal.worker.WorkerLost;
import dev.assay.internal.worker.WorkerSpec;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** A gate's handle on a worker that runs a {@link MutantJob}. It starts when first needed, and again if it is lost. */
public final class MutantWorker implements AutoCloseable {
    /** Mutants run for moments each, so a quick start matters more than peak speed. */
    private static final List<String> OPTIONS = List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xshare:auto");
    /** Without it, a mocking library starts a process to attach its agent, and that would rule mutants out. */
    private static final List<String> SELF_ATTACH = List.of("-Djdk.attach.allowAttachSelf=true");

    private static final Duration TIME_TO_START = Duration.ofSeconds(30);

    /** The answer is the gate's own, or a {@link Doubt} if the job could not get as far as its cases. */
    record Reply<R>(R report, Record answer) {}

    private final CheckContext context;
    private final WorkerSpec spec;

    private final Optional<Object> poolKey;
    private final WrittenFiles written = new WrittenFiles();
    private @Nullable Worker worker;
    private @Nullable Future<Worker> starting;
    private boolean reusable = true;

    /**
     * A handle, with no JVM yet.
     *
     * @param shares whether the job keeps nothing of one check, so that the next in the run may use the same JVM
     */
    public MutantWorker(
            CheckContext context, String label, Class<? extends MutantJob> job, List<Path> classPath, boolean shares) {
        this.context = context;
        boolean guarded = SideEffectGuard.isWanted(context.settings());
        List<String> own = context.settings().list(JavaKeys.JVM_OPTIONS);
        WorkerSpec plain = WorkerSpec.of(label, job, classPath).jvmOptions(own.isEmpty() ? OPTIONS : own);
        this.spec = guarded ? plain.jvmOptions(SELF_ATTACH).instrumented() : plain;
        // On the command line, another check may rebuild the classes.
        boolean lasts = shares
                && context.caller().isPresent()
                && !context.settings().has(JavaKeys.CLASSPATH)
                && !context.settings().has(CommonKeys.ENV)
                && context.processes().service().isEmpty();
        this.poolKey = lasts
                ? Optional.of(List.of(job, classPath, own, guarded, context.directory(), Worker.forwardedProperties()))
                : Optional.empty();
    }

    /** Starts the JVM in the background, unless the run has one already. It runs none of the user's code yet. */
    public void startEarly() {
        worker = worker == null ? pooled() : worker;
        if (worker == null && starting == null) {
            FutureTask<Worker> start = new FutureTask<>(this::start);
            starting = start;
            Thread thread = new Thread(start, "assay-worker-start");
            thread.setDaemon(true);
            thread.start();
        }
    }

    /**
     * Has the job answer a request from the classes as they are.
     *
     * @throws Inconclusive if the job could not get as far as its cases
     */
    public <T> T runUnmutated(SubjectClasses subject, Record request, Class<T> answer, Duration limit)
            throws IOException, InterruptedException, WorkerLost {
        Record reply = ask(
                        new MutantMessages.Survey(MutationScope.plain(subject)),
                        request,
                        MutantMessages.Surveyed.class,
                        limit.plus(TIME_TO_START))
                .answer();
        if (reply instanceof Doubt doubt) {
            throw new Inconclusive(doubt.reason(), doubt.remedy());
        }
        return answer.cast(reply);
    }

    /**
     * Has the job answer from classes that stay loaded, in which it may turn on switchable mutants. That is cheap, but
     * earlier mutants may have left state there, so only a catch means anything.
     *
     * @return nothing if the job could not run there, was blocked, or hung
     */
    public <T> Optional<T> runWarm(MutationScope scope, Record request, Class<T> answer)
            throws IOException, InterruptedException {
        try {
            Reply<MutantMessages.Planted> reply = ask(
                    new MutantMessages.Switch(scope),
                    request,
                    MutantMessages.Planted.class,
                    context.deadline().left().dividedBy(2));
            if (reply.report().blocked()) {
                // The guard may have broken the initialiser of a class that all loaders share.
                retire();
                return Optional.empty();
            }
            return Optional.of(reply.answer()).filter(answer::isInstance).map(answer::cast);
        } catch (WorkerLost lost) {
            if (lost.isKilledFromOutside()) {
                throw lost.inconclusive();
            }
            return Optional.empty();
        }
    }

    /** Ends the JVM, as for one in which a case may still be running. */
    public void retire() throws IOException {
        if (worker != null) {
            worker.close();
            worker = null;
        }
    }

    @Override
    public void close() throws IOException {
        if (starting != null) {
            try {
                worker = obtain();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            } catch (Inconclusive unneeded) {
                // The check has ended without it.
            }
        }
        if (worker != null && reusable && poolKey.isPresent() && !written.anyChanged()) {
            context.processes().pool().leave(poolKey.get(), worker);
            worker = null;
        }
        retire();
        written.restore();
    }

    CheckContext context() {
        return context;
    }

    /** The time to allow for a run, which is more if a JVM must start first, and never more than is left. */
    Duration limitFor(Duration run) {
        return Collections.min(List.of(
                worker == null ? run.plus(TIME_TO_START) : run,
                context.deadline().left()));
    }

    <R extends MutantMessages.Report> Reply<R> ask(
            MutantMessages.Order order, Record request, Class<R> reportType, Duration limit)
            throws IOException, InterruptedException, WorkerLost {
        if (order instanceof MutantMessages.Plant plant) {
            written.keep(plant.allowed());
        }
        Worker asked = obtain();
        // One that does not answer is never asked again.
        worker = null;
        try {
            asked.send((Record) order);
            asked.send(request);
            R report = asked.receiveOrStop(reportType, limit);
            Record answer = asked.receive(Record.class, TIME_TO_START);
            worker = asked;
            reusable = report.reusable();
            return new Reply<>(report, answer);
        } finally {
            if (worker == null) {
                asked.close();
            }
        }
    }

    private Worker obtain() throws IOException, InterruptedException {
        Future<Worker> started = starting;
        starting = null;
        if (started == null) {
            Worker running = worker == null ? pooled() : worker;
            return running == null ? start() : running;
        }
        try {
            return started.get();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof RuntimeException unchecked) {
                throw unchecked;
            }
            throw new IOException(e.getCause());
        } finally {
            started.cancel(true);
        }
    }

    private @Nullable Worker pooled() {
        return poolKey.flatMap(key -> context.processes().pool().take(key, Worker.class))
                .orElse(null);
    }

    private Worker start() throws IOException, InterruptedException {
        return poolKey.isPresent() ? Worker.startLasting(context, spec) : Worker.start(context, spec);
    }
}
