package dev.assay.internal.files;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Temporary folders that are deleted together. Their paths are short, as a Unix socket's must be. */
public final class Scratch implements AutoCloseable {
    private @Nullable Path root;
    private int count;

    public synchronized Path folder(String label) throws IOException {
        if (root == null) {
            root = Files.createTempDirectory("assay").toRealPath();
        }
        return Files.createDirectory(root.resolve(Folders.safeName(label) + "-" + ++count));
    }

    @Override
    public synchronized void close() throws IOException {
        if (root != null) {
            Folders.delete(root);
            root = null;
        }
    }
}
