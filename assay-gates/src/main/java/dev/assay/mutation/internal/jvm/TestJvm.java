package dev.assay.mutation.internal.jvm;

import dev.assay.internal.classpath.JavaKeys;
import dev.assay.internal.gate.CheckContext;
import dev.assay.internal.guard.SideEffectGuard;
import dev.assay.internal.mutation.MutationGateJvm;
import dev.assay.internal.process.Launch;
import dev.assay.internal.settings.CommandLine;
import dev.assay.internal.settings.Template;
import dev.assay.internal.worker.Worker;
import dev.assay.internal.worker.WorkerLost;
import dev.assay.internal.worker.WorkerSpec;
import dev.assay.mutation.internal.jvm.project.TestedModule;
import dev.assay.mutation.internal.jvm.worker.TestJob;
import dev.assay.mutation.internal.jvm.worker.TestMessages;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A JVM that runs one module's tests as its build would. It starts when first asked, and again after it is closed. */
final class TestJvm implements Closeable {
    private final CheckContext context;
    private final TestedModule module;
    private final TestMessages.Start start;
    private @Nullable Worker worker;

    TestJvm(CheckContext context, TestedModule module, MutatedClasses classes) {
        this.context = context;
        this.module = module;
        this.start = new TestMessages.Start(
                classes.on(module.classPath()),
                classes.numbers(),
                SideEffectGuard.isWanted(context.settings()),
                module.frameworks());
    }

    void send(Record message) throws IOException, InterruptedException, WorkerLost {
        running().send(message);
    }

    <T> T ask(Record question, Class<T> answer, Duration limit) throws IOException, InterruptedException, WorkerLost {
        send(question);
        return running().receive(answer, limit);
    }

    @Override
    public void close() throws IOException {
        Worker ending = worker;
        worker = null;
        if (ending != null) {
            ending.close();
        }
    }

    private Worker running() throws IOException, InterruptedException, WorkerLost {
        if (worker == null) {
            Path directory = Files.createDirectories(module.workingDirectory());
            worker = Worker.start(
                    context,
                    WorkerSpec.of("tests", TestJob.class, module.classPath())
                            .withoutReentry()
                            .instrumented()
                            .jvmOptions(options())
                            .launching(
                                    launch -> onToolchain(launch).in(directory).env(module.environment())));
            worker.send(start);
        }
        return worker;
    }

    private Launch onToolchain(Launch usual) {
        List<String> words = new ArrayList<>(usual.command().words());
        module.java()
                .ifPresent(
                        java -> words.set(0, Template.literal(java.toString()).text()));
        return Launch.of(usual.label(), CommandLine.of(words), usual.directory(), usual.timeout())
                .env(usual.environment());
    }

    /** Those of the project and the check come after the defaults, and so win. */
    private List<String> options() throws IOException {
        Path temporary = context.workspace().scratch("tmp");
        List<String> options = new ArrayList<>(List.of(
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                // Mutants make methods larger than the JVM would compile.
                "-XX:-DontCompileHugeMethods",
                "-XX:MaxRAMPercentage="
                        + Math.min(25, 50.0 / Runtime.getRuntime().availableProcessors()),
                // Without it, a mocking library starts a process to attach its agent.
                "-Djdk.attach.allowAttachSelf=true",
                "-Djava.io.tmpdir=" + temporary));
        // An agent for coverage would write the project's files.
        module.jvmOptions().stream()
                .filter(word -> !word.matches("-javaagent:[^=]*(jacoco|kover)[^/\\\\=]*\\.jar.*"))
                .forEach(options::add);
        options.addAll(context.settings().list(JavaKeys.JVM_OPTIONS));
        options.addAll(MutationGateJvm.options(temporary.resolve("assay")));
        return options;
    }
}
