package dev.assay.internal.guard;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Copies of the files that unmutated code wrote. Mutants may write those too, and what they write must not stay. */
public final class WrittenFiles {
    private static final long MAX_BYTES = 64 << 20;

    private final Map<Path, byte[]> copies = new HashMap<>();
    private long held;

    /** A file that is kept already stays as it was first seen. */
    public void keep(UnmutatedEffects effects) throws IOException {
        for (Path file : effects.written()) {
            if (!copies.containsKey(file)
                    && Files.isRegularFile(file)
                    && file.toFile().length() <= MAX_BYTES - held) {
                read(file).ifPresent(content -> {
                    copies.put(file, content);
                    held += content.length;
                });
            }
        }
    }

    public boolean anyChanged() throws IOException {
        return !changed().isEmpty();
    }

    /** Call it once no JVM that ran a mutant is left. */
    public void restore() throws IOException {
        for (Path file : changed()) {
            Files.write(file, requireNonNull(copies.get(file)));
        }
    }

    /** A file that only grew is a log, which others may be writing too. One that is gone was the test's to delete. */
    private List<Path> changed() throws IOException {
        List<Path> changed = new ArrayList<>();
        for (Map.Entry<Path, byte[]> copy : copies.entrySet()) {
            byte[] kept = copy.getValue();
            try (InputStream now = Files.newInputStream(copy.getKey())) {
                if (!Arrays.equals(now.readNBytes(kept.length), kept)) {
                    changed.add(copy.getKey());
                }
            } catch (FileSystemException goneOrLocked) {
                // There is nothing to put right.
            }
        }
        return changed;
    }

    private static Optional<byte[]> read(Path file) throws IOException {
        try {
            return Optional.of(Files.readAllBytes(file));
        } catch (FileSystemException goneOrLocked) {
            return Optional.empty();
        }
    }
}
