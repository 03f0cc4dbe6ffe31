package dev.assay.bench.internal.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.bench.internal.subject.BenchSubject;
import dev.assay.internal.figures.SubjectFailed;
import dev.assay.internal.gate.CheckContext;
import dev.assay.internal.gate.MissingProgram;
import dev.assay.internal.platform.MarkedProcesses;
import dev.assay.internal.platform.ProcFileSystem;
import dev.assay.internal.process.ChildProcess;
import dev.assay.internal.process.Environment;
import dev.assay.internal.process.Launch;
import dev.assay.internal.process.LineSplitter;
import dev.assay.internal.process.ProcessExit;
import dev.assay.internal.settings.CommandLine;
import dev.assay.internal.settings.Template;
import dev.assay.internal.text.Text;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One shell that stays up and forks each command on request. Starting a process from Java takes milliseconds, which
 * would be added to both sides and hide part of their difference.
 */
final class ResidentShell implements CommandRepeater {
    private static final Duration LOOK_FOR_SHELL_EVERY = Duration.ofMillis(250);

    private static final String MARK = "ASSAY_BENCH";

    private final String mark = UUID.randomUUID().toString();
    private final CheckContext context;
    private final List<BenchSubject.Program> programs;
    private final BlockingQueue<String> statuses = new LinkedBlockingQueue<>();
    private final ChildProcess shell;

    ResidentShell(CheckContext context, List<BenchSubject.Program> programs) throws IOException {
        this.context = context;
        this.programs = programs;
        this.shell = context.processes()
                .start(context.processes()
                        .launch(
                                "commands",
                                CommandLine.shell(script(
                                        context.workspace().scratch("pipe").resolve("stdout"))))
                        .env(Map.of(MARK, mark))
                        .stdout(new LineSplitter(statuses::add))
                        .takingInput());
    }

    @Override
    public void runWithin(BenchSubject.Program program, Duration limit)
            throws SubjectFailed, IOException, InterruptedException {
        shell.stdin().write((programs.indexOf(program) + "\n").getBytes(UTF_8));
        shell.stdin().flush();
        String status = awaitStatus(limit);
        if (!"0".equals(status)) {
            boolean hung = status == null && shell.isAlive();
            ProcessExit last = shell.kill();
            int code = status == null ? last.status() : Integer.parseInt(status);
            ProcessExit exit = new ProcessExit(code, hung, limit, "", last.stderr(), List.of());
            MissingProgram.requireStarted(context, program.launch(context), exit);
            throw SubjectFailed.of(program.role(), exit);
        }
    }

    /** A process may leave the shell's session or drop its variables, but seldom does both. */
    @Override
    public Set<ProcessHandle> leftRunning() {
        Set<ProcessHandle> running = new HashSet<>(MarkedProcesses.find(MARK, List.of(mark)));
        running.addAll(ProcFileSystem.session(shell.pid()));
        // A process shows no variables for the moment in which it starts another program.
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(20));
        running.addAll(MarkedProcesses.find(MARK, List.of(mark)));
        running.removeIf(process -> process.pid() == shell.pid() || isChildOfShell(process));
        return running;
    }

    /** Between runs, its only child is the reader of the pipe. */
    private boolean isChildOfShell(ProcessHandle process) {
        return process.parent().filter(parent -> parent.pid() == shell.pid()).isPresent();
    }

    @Override
    public void close() {
        shell.close();
    }

    /** A status wakes this thread at once. None comes if the command hangs, or kills the shell through {@code $$}. */
    private @Nullable String awaitStatus(Duration limit) throws InterruptedException {
        long started = System.nanoTime();
        String status;
        do {
            status = statuses.poll(LOOK_FOR_SHELL_EVERY.toNanos(), TimeUnit.NANOSECONDS);
        } while (status == null && shell.isAlive() && System.nanoTime() - started < limit.toNanos());
        return status;
    }

    /** Some programs skip work when they write to {@code /dev/null}, so the output goes through a pipe. */
    private String script(Path pipe) {
        StringBuilder cases = new StringBuilder();
        for (BenchSubject.Program program : programs) {
            cases.append(programs.indexOf(program) + ") (" + subshell(program) + ") </dev/null >&3 3>&- ;;\n");
        }
        return """
        PATH=/usr/bin:/bin:$PATH mkfifo %1$s || exit
        (PATH=/usr/bin:/bin:$PATH; exec cat %1$s >/dev/null) &
        while read -r assay_side; do case $assay_side in
        %2$sesac; echo $?; done 3>%1$s
        """.formatted(Text.shellWord(pipe.toString()), cases);
    }

    /** Each piece of the user's text is one quoted word, so this shell reads nothing into it. */
    private String subshell(BenchSubject.Program program) {
        Launch launch = program.launch(context);
        Environment environment = Environment.of(launch.environment(), Map.of());
        List<String> steps = new ArrayList<>(
                List.of("cd " + Text.shellWord(program.directory().toString())));
        program.environment().forEach((name, value) -> steps.add("export " + Text.shellWord(name + "=" + value)));
        CommandLine command = program.command();
        steps.add(command.words().stream()
                .map(word -> command.isShell() ? word : environment.expand(new Template(word)))
                .map(Text::shellWord)
                .collect(Collectors.joining(" ", command.isShell() ? "eval " : "exec ", "")));
        return String.join(" && ", steps);
    }
}
