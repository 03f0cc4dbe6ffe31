package dev.assay.cli.internal;

import dev.assay.internal.files.Caches;
import dev.assay.internal.files.Folders;
import dev.assay.internal.gate.Gates;
import dev.assay.internal.report.Console;
import java.nio.file.Path;

/** What every command works with. */
record Session(Path directory, Console console, Gates gates) {
    Path resolve(Path path) {
        return directory.resolve(path).normalize();
    }

    String shown(Path path) {
        return Folders.shown(path, directory);
    }

    /** Holds the path of the latest run's folder, wherever {@code --out} put it. */
    Path lastRunPointer() {
        return Caches.home(directory).resolve("last-run");
    }
}
