package dev.assay.consumer.internal.maven;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The user's local Maven repository, of which scratch ones are made by links, so that nothing is downloaded twice. */
record LocalRepository(Path root) {
    /** Maven records where each file came from, and leaves the source empty for one that {@code mvn install} put there. */
    private static final String ORIGINS = "_remote.repositories";

    /** The folders of the versions that no stranger could fetch, or that are in one of the project's own groups. */
    Set<Path> privateVersions(Set<Path> ownGroups) throws IOException {
        Set<Path> versions = new HashSet<>();
        if (!Files.isDirectory(root)) {
            return versions;
        }
        try (Stream<Path> files = Files.walk(root.toRealPath())
                .filter(file -> file.toString().endsWith(".pom") || file.endsWith(ORIGINS))) {
            for (Path file : (Iterable<Path>) files::iterator) {
                Path relative = root.toRealPath().relativize(file);
                int depth = relative.getNameCount();
                if (depth > 3 && (ownGroups.contains(relative.subpath(0, depth - 3)) || saysInstalled(file))) {
                    versions.add(relative.subpath(0, depth - 1));
                }
            }
        }
        return versions;
    }

    /** Fills a scratch repository with all but the hidden folders. What Maven writes at or above those stays in it. */
    void mirror(Path scratch, Set<Path> hidden) throws IOException {
        Set<Path> above = new HashSet<>();
        for (Path folder : hidden) {
            IntStream.range(1, folder.getNameCount()).forEach(depth -> above.add(folder.subpath(0, depth)));
        }
        mirror(scratch, Path.of(""), hidden, above);
    }

    private void mirror(Path scratch, Path folder, Set<Path> hidden, Set<Path> above) throws IOException {
        Files.createDirectories(scratch.resolve(folder));
        for (String name :
                Objects.requireNonNullElse(root.resolve(folder).toFile().list(), new String[0])) {
            Path child = folder.resolve(name);
            if (hidden.contains(child) || name.equals("maven-metadata-local.xml")) {
                continue;
            }
            if (above.contains(child)) {
                mirror(scratch, child, hidden, above);
            } else if (Files.isDirectory(root.resolve(child))) {
                Files.createSymbolicLink(scratch.resolve(child), root.resolve(child));
            } else if (Files.isRegularFile(root.resolve(child))) {
                Files.copy(root.resolve(child), scratch.resolve(child), StandardCopyOption.COPY_ATTRIBUTES);
            }
        }
    }

    private static boolean saysInstalled(Path file) throws IOException {
        if (!file.endsWith(ORIGINS)) {
            return false;
        }
        List<String> origins = Files.readAllLines(file, ISO_8859_1).stream()
                .filter(line -> line.contains(">"))
                .toList();
        return !origins.isEmpty() && origins.stream().allMatch(line -> line.endsWith(">="));
    }
}
