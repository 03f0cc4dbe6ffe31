package dev.assay.cli.internal;

import dev.assay.internal.files.Caches;
import dev.assay.internal.report.GitHub;
import dev.assay.internal.report.RunFolder;
import dev.assay.internal.result.Report;
import dev.assay.internal.result.Verdict;
import dev.assay.internal.settings.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Merge runs or shards into one report.")
final class ReportCommand implements Callable<Integer> {
    private final Session session;

    @Parameters(arity = "1..*", paramLabel = "DIR", description = "Run folders, from Maven or the command line.")
    private List<Path> folders = new ArrayList<>();

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "The merged run folder. By default, target/assay/merged.")
    private @Nullable Path out;

    @Option(names = "--github", description = "Print annotations for GitHub Actions, and add to the job's summary.")
    private boolean github;

    ReportCommand(Session session) {
        this.session = session;
    }

    @Override
    public Integer call() throws IOException {
        Path root = out == null ? Caches.home(session.directory()).resolve("merged") : session.resolve(out);
        List<RunFolder> runs = new ArrayList<>();
        for (Path given : folders) {
            Path folder = session.resolve(given);
            if (!RunFolder.isAt(folder)) {
                throw new UsageException(given.toString(), "is not a run folder, as it has no run.json");
            }
            if (Files.exists(root) && Files.isSameFile(folder, root)) {
                throw new UsageException(
                        given.toString(), "would be replaced by the merge. Leave it out, or choose another --out.");
            }
            runs.add(RunFolder.read(folder));
        }
        RunFolder merged = new Merging(session).merge(runs, root);
        Report report = merged.publish();
        if (github) {
            GitHub.annotations(report).forEach(session.console()::say);
            Files.writeString(
                    Optional.ofNullable(System.getenv("GITHUB_STEP_SUMMARY"))
                            .map(Path::of)
                            .orElse(root.resolve("summary.md")),
                    GitHub.summary(report),
                    StandardOpenOption.CREATE,
                    StandardOpenOption.APPEND);
        } else {
            report.checks().stream()
                    .filter(check -> check.verdict() != Verdict.PASS)
                    .forEach(session.console()::result);
        }
        session.console().totals(report, session.shown(merged.mainReport()));
        return ExitCode.of(report.verdict());
    }
}
