package dev.assay.internal.fuzzing;

import static java.util.Objects.requireNonNull;

import dev.assay.internal.files.Folders;
import dev.assay.internal.gate.CheckContext;
import dev.assay.internal.secrets.Secrets;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The files that the fuzzers work on. They can learn a secret by watching the subject compare it, so they never write
 * to the cache themselves.
 *
 * @param cache where a campaign's corpus lasts from run to run
 */
public record WorkingCorpus(
        Path folder, Path seeds, Path dictionary, @Nullable Path cache, Secrets secrets) {
    static WorkingCorpus open(CheckContext context, Path seeds, String words, boolean resumes) throws IOException {
        Path folder = context.workspace().scratch("corpus");
        Path cache = resumes ? context.workspace().corpus() : null;
        if (cache != null) {
            Folders.copyMissing(cache, folder);
        }
        Path dictionary =
                Files.writeString(context.workspace().scratch("dictionary").resolve("words"), words);
        return new WorkingCorpus(folder, seeds, dictionary, cache, context.secrets());
    }

    /** The inputs by their files, in the order of their names, which are hashes. A fuzzer may be at work there. */
    public static SortedMap<Path, byte[]> read(Path folder) throws IOException {
        return read(folder, file -> true);
    }

    public static SortedMap<Path, byte[]> read(Path folder, Predicate<Path> wanted) throws IOException {
        SortedMap<Path, byte[]> inputs = new TreeMap<>();
        for (File file :
                requireNonNull(folder.toFile().listFiles(file -> wanted.test(file.toPath()) && file.isFile()))) {
            try {
                inputs.put(file.toPath(), Files.readAllBytes(file.toPath()));
            } catch (NoSuchFileException replaced) {
                // By a smaller input with the same coverage.
            }
        }
        return inputs;
    }

    /** Makes the cache hold the folder's inputs, less those with a secret in them. */
    void save() throws IOException {
        if (cache == null) {
            return;
        }
        Set<Path> outdated = new HashSet<>(Folders.plainFiles(cache));
        for (Map.Entry<Path, byte[]> input : read(folder).entrySet()) {
            Path copy = cache.resolve(folder.relativize(input.getKey()));
            byte[] bytes = input.getValue();
            boolean hasSecret = !Arrays.equals(bytes, secrets.mask(bytes));
            // The size differs if the fuzzer was still writing the file last time.
            if (!hasSecret && !(outdated.remove(copy) && copy.toFile().length() == bytes.length)) {
                Folders.writeAtomically(copy, bytes);
            }
        }
        for (Path file : outdated) {
            Files.deleteIfExists(file);
        }
    }
}
