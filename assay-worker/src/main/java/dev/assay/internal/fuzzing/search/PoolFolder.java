package dev.assay.internal.fuzzing.search;

import dev.assay.internal.fuzzing.WorkingCorpus;
import dev.assay.internal.text.Hashes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Keeps a folder in step with the pool. Other processes may be adding to it. */
final class PoolFolder {
    private static final int NAME_DIGITS = 40;

    private final Path folder;
    private final Set<Path> known = new HashSet<>();
    /** The files that this process may delete, by the very arrays that the pool holds. */
    private final IdentityHashMap<byte[], Path> own = new IdentityHashMap<>();

    PoolFolder(Path folder) {
        this.folder = folder;
    }

    /** The inputs that have appeared since the last call, shortest first. */
    List<Map.Entry<Path, byte[]>> takeNew() throws IOException {
        List<Map.Entry<Path, byte[]>> added = new ArrayList<>(
                WorkingCorpus.read(folder, file -> !known.contains(file)).entrySet());
        // Another process has made the file, and is about to write it.
        added.removeIf(file -> file.getValue().length == 0);
        added.forEach(file -> known.add(file.getKey()));
        added.sort(Comparator.comparingInt(file -> file.getValue().length));
        return added;
    }

    /** Has the file deleted once the pool does without its input. */
    void adopt(Path file, byte[] input) {
        own.put(input, file);
    }

    /** It writes before it deletes, so the folder never covers less than it did. */
    void save(List<byte[]> inputs) throws IOException {
        IdentityHashMap<byte[], Path> dropped = new IdentityHashMap<>(own);
        for (byte[] input : inputs) {
            if (dropped.remove(input) == null && input.length > 0) {
                Path file = folder.resolve(Hashes.hex(input, NAME_DIGITS));
                if (known.add(file)) {
                    own.put(input, Files.write(file, input));
                }
            }
        }
        dropped.forEach((input, file) -> {
            own.remove(input);
            file.toFile().delete();
        });
    }
}
