package dev.assay.cli.internal;

import dev.assay.internal.files.Caches;
import dev.assay.internal.files.Folders;
import dev.assay.internal.gate.Definition;
import dev.assay.internal.gate.HostRule;
import dev.assay.internal.report.RunFolder;
import dev.assay.internal.result.RunHeader;
import dev.assay.internal.run.Merge;
import dev.assay.internal.run.RunOptions;
import dev.assay.internal.run.Runner;
import dev.assay.internal.settings.UsageException;
import dev.assay.internal.text.Figures;
import dev.assay.internal.text.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Merges run folders, and gives what their shards have gathered to the next round. */
record Merging(Session session) {
    /** The merged folder, with its reports still to be published. */
    RunFolder merge(List<RunFolder> runs, Path root) throws IOException {
        RunFolder merged = new Merge(runs, session.gates(), session.directory()).into(root);
        RunHeader.Invocation invocation = merged.header().invocation();
        if (invocation != null && invocation.file() != null && Files.exists(root.resolve("corpus"))) {
            try {
                adoptCorpora(merged, invocation.file());
            } catch (UsageException e) {
                session.console()
                        .warn(Text.line("the joined corpora stay in " + session.shown(root) + ": " + e.getMessage()));
            }
        }
        return merged;
    }

    /** Minimising runs the target, so it is defined by the config here, and never by what came with the shards. */
    private void adoptCorpora(RunFolder merged, String file) throws IOException {
        Plan plan = Plan.of(
                session,
                Plan.ofFile(session, file, List.of()),
                RunFlags.profileNamed(merged.header().profile()));
        RunOptions options = new RunOptions(plan.directory(), new HostRule(Set.of()), Optional.empty());
        try (Runner runner = new Runner(merged, options, session.console())) {
            for (Definition check : plan.suite().checks()) {
                if (check.gate().spreading().isPresent() && Files.exists(merged.corpus(check.name()))) {
                    Path cache = Caches.corpus(plan.directory(), check.name());
                    Folders.copyMissing(merged.corpus(check.name()), cache);
                    int joined = Folders.files(cache).size();
                    check.validate(options.hosts());
                    runner.minimiseCorpus(check)
                            .ifPresent(doubt -> session.console()
                                    .warn(Text.line("the corpus of " + check.name() + " was not minimised: "
                                            + doubt.reason())));
                    session.console()
                            .say(Text.line(check.name() + ": kept "
                                    + Figures.count(Folders.files(cache).size()) + " of "
                                    + Figures.count(joined, "input") + " for the next round"));
                }
            }
        }
    }
}
