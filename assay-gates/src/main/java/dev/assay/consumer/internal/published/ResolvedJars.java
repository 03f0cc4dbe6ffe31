package dev.assay.consumer.internal.published;

import dev.assay.experiment.Finding;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The jars that the build tool gives the users of the published modules.
 *
 * @param alone for each module that resolved and is a library
 * @param together for a user of all of them
 */
public record ResolvedJars(
        Map<PublishedModule, Jars> alone,
        Map<PublishedModule, Path> ownJars,
        Optional<Jars> together,
        List<Finding> problems) {
    public record Jars(List<Path> compile, List<Path> runtime) {}
}
