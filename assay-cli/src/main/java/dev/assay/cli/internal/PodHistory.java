package dev.assay.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.assay.internal.text.Text;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;

/** The rows that a pod added to its own history, in the run folder that it sent. */
record PodHistory(Session session, Path folder) {
    /** So that {@code assay evidence} knows of the run. Trouble with the ledger never changes a verdict. */
    void addTo(Path ledger) {
        Path rows = folder.resolve(PodRun.HISTORY);
        if (!Files.exists(rows)) {
            return;
        }
        try {
            Files.createDirectories(requireNonNull(ledger.toAbsolutePath().getParent()));
            try (OutputStream out = new FileOutputStream(ledger.toFile(), true)) {
                out.write(((endsMidLine(ledger) ? "\n" : "") + Files.readString(rows)).getBytes(UTF_8));
            }
        } catch (IOException e) {
            session.console().warn(Text.line("the history in " + session.shown(ledger) + " cannot be kept: " + e));
        }
    }

    private static boolean endsMidLine(Path ledger) throws IOException {
        try (RandomAccessFile in = new RandomAccessFile(ledger.toFile(), "r")) {
            in.seek(Math.max(0, in.length() - 1));
            int last = in.read();
            return last >= 0 && last != '\n';
        }
    }
}
