package dev.assay.consumer.internal.published;

import dev.assay.experiment.Finding;
import dev.assay.internal.files.Folders;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An artifact that the build publishes. */
public record PublishedModule(Coordinates id, boolean hasOptionalDependencies) {
    private static final Pattern BOOKKEEPING = Pattern.compile(".*\\.(lastUpdated|md5|sha\\d+)|maven-metadata.*\\.xml");

    public String name() {
        return id.artifact();
    }

    public List<Path> filesIn(Path repository) throws IOException {
        return Folders.plainFiles(repository.resolve(id.folder())).stream()
                .filter(file -> {
                    String fileName = String.valueOf(file.getFileName());
                    return fileName.startsWith(name() + "-")
                            && !BOOKKEEPING.matcher(fileName).matches();
                })
                .toList();
    }

    /** The usual jar has the empty classifier. A snapshot's file may have a time in place of that word. */
    public Map<String, Path> jarsByClassifier(Path repository) throws IOException {
        Pattern jar = Pattern.compile(Pattern.quote(name() + "-" + id.version()) + "-?(.*)\\.jar");
        Map<String, Path> jars = new TreeMap<>();
        for (Path file : filesIn(repository)) {
            String fileName = String.valueOf(file.getFileName());
            Matcher parts = jar.matcher(
                    id.version().endsWith("-SNAPSHOT")
                            ? fileName.replaceFirst("\\d{8}\\.\\d{6}-\\d+", "SNAPSHOT")
                            : fileName);
            if (parts.matches()) {
                jars.put(parts.group(1), file);
            }
        }
        return jars;
    }

    /** That its users cannot resolve it, for want of this artifact if that is known. */
    public Finding unresolved(Optional<String> missing) {
        return Finding.of(
                "unresolved",
                name(),
                "users of " + name() + " cannot resolve it"
                        + missing.map(artifact -> ": it needs " + artifact + ", which they cannot fetch")
                                .orElse(""));
    }
}
