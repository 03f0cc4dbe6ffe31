package dev.assay.fuzz.internal.libfuzzer;

import dev.assay.experiment.Inconclusive;
import dev.assay.internal.fuzzing.Crash;
import dev.assay.internal.process.ProcessExit;
import dev.assay.internal.process.SanitizerReport;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads the standard error of a libFuzzer binary, and says why it ended. */
final class NativeCrashReader implements Consumer<String> {
    private static final Pattern VERDICT = Pattern.compile("==\\d+== ?ERROR: libFuzzer: ([a-z -]*[a-z]).*");
    private static final Pattern PANIC = Pattern.compile("thread '.*panicked at (?:'.*', )?(\\S+?:\\d+):\\d+:?");
    private static final Pattern FRAME =
            Pattern.compile("\\s*#\\d+ 0x\\p{XDigit}+ in (.+?) (\\S+)(?: \\(BuildId: \\w+\\))?");
    private static final Pattern RUNTIME = Pattern.compile(
            "__.*|fuzzer::.*|_?(?:raise|abort|exit|malloc|calloc|realloc|pthread_kill|gsignal|operator new).*");
    private static final int MAX_FRAMES = 64;
    private static final int FRAMES_SHOWN = 6;

    private record Frame(String function, String place) {}

    final LibFuzzerStatus log = new LibFuzzerStatus();
    volatile boolean instrumented;
    /** Whether libFuzzer's own main was reached. */
    volatile boolean started;

    private final List<Frame> frames = new ArrayList<>();
    private boolean executed;
    private boolean sawNoCoverage;
    private String verdict = "";
    private String panic = "";

    @Override
    public synchronized void accept(String line) {
        log.accept(line);
        instrumented |= line.startsWith("INFO: Loaded ") && line.contains(" modules");
        started |= line.startsWith("Running: ") || line.startsWith("INFO: Seed: ");
        executed |= line.startsWith("Executed ");
        sawNoCoverage |= line.startsWith("ERROR: no interesting inputs were found");
        Matcher match = VERDICT.matcher(line);
        if (match.matches()) {
            verdict = match.group(1);
        } else if (match.usePattern(PANIC).reset().matches()) {
            panic = match.group(1);
        } else if (frames.size() < MAX_FRAMES
                && match.usePattern(FRAME).reset().matches()
                && !RUNTIME.matcher(match.group(1)).matches()) {
            frames.add(new Frame(
                    match.group(1), match.group(2).replaceFirst(".*/", "").replaceFirst("(:\\d+):\\d+$", "$1")));
        }
    }

    synchronized Optional<Crash> crash(ProcessExit exit, byte[] input) {
        String trace = frames.stream()
                .limit(FRAMES_SHOWN)
                .map(frame -> "at " + frame.function() + " (" + frame.place() + ")")
                .collect(Collectors.joining("\n"));
        String top = frames.isEmpty()
                ? "the target"
                : frames.get(0).function() + " " + frames.get(0).place();
        String site = panic.isEmpty() ? top : panic;
        if (exit.timedOut() || verdict.startsWith("timeout")) {
            return Optional.of(Crash.hang(trace, input));
        }
        if (!exit.reports().isEmpty()) {
            SanitizerReport report = exit.reports().get(0);
            if (report.kind().equals("stack-overflow")) {
                String headline = report.tool() + ": stack-overflow in " + recursing();
                return Optional.of(Crash.of(Crash.Kind.STACK_OVERFLOW, recursing(), headline, trace, input));
            }
            String message = report.finding().message();
            return Optional.of(Crash.of(Crash.Kind.SANITIZER, message, message, trace, input));
        }
        if (verdict.startsWith("out-of-memory")) {
            return Optional.of(Crash.of(Crash.Kind.OUT_OF_MEMORY, site, "out of memory in " + site, trace, input));
        }
        if (verdict.isEmpty() && exit.status() == Crash.KILLED) {
            throw new Inconclusive("the binary " + exit.describe(), "Run it again. The system may be short of memory.");
        }
        // A target that calls _exit(0) gives libFuzzer no chance to say so. A lack of coverage makes the check void.
        if (verdict.isEmpty() && (sawNoCoverage || (exit.succeeded() && (executed || log.hasFinished())))) {
            return Optional.empty();
        }
        String what = !panic.isEmpty() ? "a panic" : verdict.isEmpty() ? "the target " + exit.describe() : verdict;
        String detail = trace.isEmpty() ? exit.lastWords() : trace;
        return Optional.of(Crash.of(Crash.Kind.EXIT, what + " " + site, what + " in " + site, detail, input));
    }

    /** Any function may be on top when a stack overflows, so the cycle is named by the first of its own in order. */
    private String recursing() {
        List<String> functions = frames.stream().map(Frame::function).toList();
        return functions.stream()
                .filter(function -> Collections.frequency(functions, function) > 3)
                .min(Comparator.naturalOrder())
                .orElse("the target");
    }
}
