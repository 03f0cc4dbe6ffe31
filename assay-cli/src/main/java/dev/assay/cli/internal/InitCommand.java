package dev.assay.cli.internal;

import dev.assay.cli.internal.init.ProjectScanner;
import dev.assay.cli.internal.init.StartingCheck;
import dev.assay.internal.settings.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;

@Command(description = "Write a starting assay.yaml from what is in this folder.")
final class InitCommand implements Callable<Integer> {
    private final CommandContext session;

    InitCommand(CommandContext session) {
        this.session = session;
    }

    @Override
    public Integer call() throws IOException {
        Path file = session.resolve(Path.of(RunPlan.DEFAULT_FILE));
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            throw new UsageException(RunPlan.DEFAULT_FILE, "exists already, and was left as it is");
        }
        List<StartingCheck> checks = new ProjectScanner(session.directory()).checks();
        if (checks.isEmpty()) {
            session.console()
                    .say(
                            "There is no test suite, Maven or Gradle project, Jazzer target or API model here that Assay knows, so nothing was written.");
            session.console().say("'assay --help' lists the gates, and 'assay GATE --help' has an example of each.");
            return ExitCode.VOID;
        }
        // What cannot run yet must not make the first run void, unless there is nothing else to run.
        StartingCheck first = Collections.min(
                checks,
                Comparator.comparing((StartingCheck check) -> !check.isReady()).thenComparing(StartingCheck::mayWrite));
        Predicate<StartingCheck> isOptIn = check -> !check.isReady() && (check.mayWrite() || !check.equals(first));
        Files.writeString(
                file,
                checks.stream()
                        .map(check -> yaml(check, isOptIn.test(check)))
                        .collect(Collectors.joining(
                                "\n", "# 'assay GATE --help' lists the keys of each gate.\nchecks:\n", "")),
                StandardOpenOption.CREATE_NEW);
        session.console()
                .say("Wrote " + RunPlan.DEFAULT_FILE + " with "
                        + checks.stream().map(StartingCheck::name).collect(Collectors.joining(", ")) + ".");
        checks.stream()
                .filter(isOptIn.and(check -> !check.equals(first)))
                .forEach(check -> session.console()
                        .say(check.name() + " is opt-in for now. To run it, " + check.firstStep() + "."));
        session.console()
                .say("Next: " + (first.isReady() ? "" : first.firstStep() + ", and then: ") + "assay run"
                        + (isOptIn.test(first) ? " --only " + first.name() : ""));
        return ExitCode.PASSED;
    }

    private static String yaml(StartingCheck check, boolean isOptIn) {
        String preface = check.isReady()
                ? ""
                : "# First " + check.firstStep() + (isOptIn ? ". Then remove opt-in.\nopt-in: true\n" : ".\n");
        return "  " + check.name() + ":\n" + (preface + String.join("\n", check.lines())).indent(4);
    }
}
