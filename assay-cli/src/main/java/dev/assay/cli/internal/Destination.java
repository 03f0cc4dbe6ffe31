package dev.assay.cli.internal;

import dev.assay.internal.files.Caches;
import dev.assay.internal.report.RunFolder;
import dev.assay.internal.result.Report;
import dev.assay.internal.result.RunHeader;
import dev.assay.internal.result.Shard;
import dev.assay.internal.settings.UsageException;
import dev.assay.internal.text.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;

/** Where a run goes, whether it runs here or in a cluster. */
record Destination(Session session, RunFlags flags) {
    /**
     * Starts the run folder.
     *
     * @throws UsageException if it cannot be written
     */
    RunFolder open(RunHeader.Invocation invocation, Optional<Shard> shard) {
        Instant now = Instant.now();
        Path root = flags.out().map(session::resolve).orElseGet(() -> newFolder(now));
        String owner = ProcessHandle.current().pid() + " " + now;
        try {
            return RunFolder.open(
                    root,
                    new RunHeader(
                            Report.FORMAT,
                            owner,
                            flags.seed(),
                            Text.word(flags.profile()),
                            now.toString(),
                            invocation,
                            shard.orElse(null)));
        } catch (IOException e) {
            throw new UsageException(session.shown(root), "cannot be used as the run folder: " + e);
        }
    }

    private Path newFolder(Instant now) {
        Path first = Caches.home(session.directory())
                .resolve(RunFolder.defaultName(now, ProcessHandle.current().pid()));
        Path free = first;
        for (int n = 2; Files.exists(free); n++) {
            free = Path.of(first + "-" + n);
        }
        return free;
    }
}
