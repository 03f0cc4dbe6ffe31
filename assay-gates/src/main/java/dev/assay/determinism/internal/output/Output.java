package dev.assay.determinism.internal.output;

import dev.assay.internal.files.Folders;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What lies in a folder, by path with forward slashes. */
public record Output(Map<String, Artifact> files) {
    public static Output of(Path folder, Exclusions excluded) throws IOException {
        Map<String, Artifact> files = new TreeMap<>();
        if (Files.isDirectory(folder)) {
            add(folder, folder, excluded, files);
        }
        return new Output(files);
    }

    public Optional<Artifact> get(String name) {
        return Optional.ofNullable(files.get(name));
    }

    public Output with(String name, Artifact file) {
        Map<String, Artifact> changed = new TreeMap<>(files);
        changed.put(name, file);
        return new Output(changed);
    }

    public Output without(Collection<String> names) {
        Map<String, Artifact> changed = new TreeMap<>(files);
        names.forEach(changed::remove);
        return new Output(changed);
    }

    /** The paths that only one of the two has, or at which they differ. */
    public List<String> differences(Output other) {
        return Stream.concat(files.keySet().stream(), other.files.keySet().stream())
                .distinct()
                .filter(name -> get(name)
                        .filter(file -> file.isSameAs(other.files.get(name)))
                        .isEmpty())
                .sorted()
                .toList();
    }

    public long bytes() {
        return files.values().stream().mapToLong(Artifact::size).sum();
    }

    private static void add(Path root, Path folder, Exclusions excluded, Map<String, Artifact> files)
            throws IOException {
        boolean isEmpty = true;
        try (DirectoryStream<Path> children = Files.newDirectoryStream(folder)) {
            for (Path child : children) {
                isEmpty = false;
                if (excluded.covers(root.relativize(child))) {
                    continue;
                }
                if (Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS)) {
                    add(root, child, excluded, files);
                } else {
                    files.put(Folders.shown(child, root), Artifact.of(child));
                }
            }
        }
        if (isEmpty && !folder.equals(root) && !excluded.mayBeEmpty(root.relativize(folder))) {
            files.put(Folders.shown(folder, root) + "/", Artifact.of(folder));
        }
    }
}
