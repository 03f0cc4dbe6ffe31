package dev.assay.fuzz.internal.libfuzzer;

import dev.assay.experiment.Control;
import dev.assay.experiment.Doubt;
import dev.assay.experiment.Fault;
import dev.assay.experiment.Inconclusive;
import dev.assay.experiment.Planting;
import dev.assay.internal.files.Folders;
import dev.assay.internal.fuzzing.Crash;
import dev.assay.internal.fuzzing.FuzzEngine;
import dev.assay.internal.fuzzing.FuzzObservation;
import dev.assay.internal.fuzzing.FuzzerProcess;
import dev.assay.internal.fuzzing.SingleInputRun;
import dev.assay.internal.gate.CheckContext;
import dev.assay.internal.keys.CommonKeys;
import dev.assay.internal.process.BuildFreshness;
import dev.assay.internal.process.ProcessExit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Runs a libFuzzer binary, in a process of its own for each single run. */
public final class NativeEngine implements FuzzEngine {
    /** Starting a sanitized binary, and printing a report's symbols, are not the input's time. */
    private static final Duration OVERHEAD = Duration.ofSeconds(10);

    private final CheckContext context;
    private final Path binary;
    private final Path scratch;
    private Duration fastestRun = OVERHEAD;

    public NativeEngine(CheckContext context, Path binary) throws IOException {
        if (!Files.isRegularFile(binary)) {
            Optional<String> hint = context.settings().find(CommonKeys.BUILD_HINT);
            throw new Inconclusive(binary + " is missing", BuildFreshness.remedy(context.directory(), hint));
        }
        this.context = context;
        this.binary = binary;
        this.scratch = context.workspace().scratch("native");
    }

    @Override
    public SingleInputRun.Answer run(SingleInputRun single) throws IOException, InterruptedException {
        context.deadline().requireTimeLeft();
        byte[] input = single.input().bytes();
        Path file = Files.write(scratch.resolve("input"), input);
        // libFuzzer's clock counts whole seconds, so a shorter limit needs the launcher's.
        Duration limit = single.limit().plus(single.limit().toSeconds() == 0 ? fastestRun.multipliedBy(2) : OVERHEAD);
        NativeProcess process = start("replay", limit, List.of(timeoutFlag(single.limit()), file.toString()));
        ProcessExit exit = process.await();
        fastestRun = Collections.min(List.of(fastestRun, exit.elapsed()));
        return new SingleInputRun.Answer(
                process.output.crash(exit, input).orElse(null), exit.elapsed().toNanos());
    }

    @Override
    public boolean isNative() {
        return true;
    }

    @Override
    public FuzzerProcess mutate(FuzzerProcess.Plan plan) throws IOException {
        List<String> flags = List.of(
                "-print_final_stats=1",
                "-runs=" + (plan.isTimed() ? -1 : plan.runs()),
                "-max_total_time=" + Math.max(1, plan.time().toSeconds()),
                timeoutFlag(plan.hangLimit()),
                // Zero would ask libFuzzer to draw its own.
                "-seed=" + (1 + Math.floorMod(plan.seed(), Integer.MAX_VALUE - 1)),
                "-max_len=" + plan.maxLength(),
                "-dict=" + plan.dictionary(),
                "-reload=" + (plan.isShared() ? 1 : 0),
                "-print_funcs=0",
                plan.corpus().toString(),
                plan.seeds().toString());
        Path artifacts = context.workspace().scratch("artifacts");
        return new NativeProcess(context.processes(), binary, artifacts, "fuzz", Duration.ofDays(3650), flags);
    }

    @Override
    public void minimise(Path corpus) throws IOException, InterruptedException {
        Path kept = context.workspace().scratch("merged");
        List<String> flags = List.of("-merge=1", "-timeout=5", kept.toString(), corpus.toString());
        ProcessExit exit =
                start("minimise", context.deadline().left().dividedBy(2), flags).await();
        // Both folders name an input by its hash.
        for (Path file : exit.succeeded() ? Folders.files(corpus) : List.<Path>of()) {
            if (!Files.exists(kept.resolve(corpus.relativize(file)))) {
                Files.delete(file);
            }
        }
    }

    @Override
    public Optional<Doubt> doubt(List<Path> corpus) throws IOException, InterruptedException {
        NativeCrashReader alone = load(List.of());
        if (!alone.instrumented) {
            String remedy = "Compile every file with -fsanitize=fuzzer or fuzzer-no-link.";
            return Optional.of(new Doubt("the binary has no coverage instrumentation", remedy));
        }
        LibFuzzerStatus together = load(corpus).log;
        if (together.executions() == 0 || together.features() > alone.log.features()) {
            return Optional.empty();
        }
        String remedy = "The target must pass its input to code that is compiled with -fsanitize=fuzzer-no-link."
                + " A corpus may help it in.";
        return Optional.of(new Doubt("the binary's coverage never depends on the input", remedy));
    }

    /** Nothing can be planted in a finished binary, so it is made to crash from outside, while it fuzzes. */
    @Override
    public Control<FuzzObservation> control(List<byte[]> inputs) {
        String abort = "an abort sent to the running target";
        Fault<FuzzObservation> fault = Fault.planting(
                abort, Fault.Site.INSTRUMENT, this::abortWhileFuzzing, Fault.ofKind("exit", "sanitizer"));
        return Control.of(fault, "The binary must die on SIGABRT. If it is a script, it must exec the fuzzer.")
                .unproven("no bug was planted in the binary; add 'defects'");
    }

    private Planting<FuzzObservation> abortWhileFuzzing() throws IOException, InterruptedException {
        // With no mutation to speak of, it meets no defect of its own first.
        NativeProcess fuzzer = start("control", OVERHEAD.multipliedBy(2), List.of("-max_len=1", "-only_ascii=1"));
        if (!fuzzer.abortOnceFuzzing()) {
            return Planting.unavailable("the binary ended before it could be aborted", "See the check's logs.");
        }
        Optional<Crash> crash = fuzzer.output.crash(fuzzer.await(), new byte[0]);
        return Planting.planted(FuzzObservation.of(crash.orElse(null)));
    }

    /** Has libFuzzer run a newline and the folders' inputs, and nothing more. */
    private NativeCrashReader load(List<Path> folders) throws IOException, InterruptedException {
        Path newline = context.workspace().scratch("newline");
        Files.writeString(newline.resolve("input"), "\n");
        List<String> flags = new ArrayList<>(List.of("-runs=0", "-timeout=5", newline.toString()));
        folders.forEach(folder -> flags.add(folder.toString()));
        NativeProcess process = start("coverage", context.deadline().left().plusSeconds(2), flags);
        process.await();
        return process.output;
    }

    private NativeProcess start(String label, Duration limit, List<String> flags) throws IOException {
        return new NativeProcess(context.processes(), binary, scratch, label, limit, flags);
    }

    private static String timeoutFlag(Duration limit) {
        return "-timeout=" + Math.max(1, limit.toSeconds());
    }
}
