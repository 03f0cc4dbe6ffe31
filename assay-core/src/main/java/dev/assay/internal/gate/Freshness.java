package dev.assay.internal.gate;

import dev.assay.experiment.Inconclusive;
import dev.assay.internal.files.Folders;
import dev.assay.internal.files.Globs;
import dev.assay.internal.settings.Key;
import dev.assay.internal.settings.Settings;
import dev.assay.internal.settings.Type;
import dev.assay.internal.settings.Types;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A binary that must be at least as new as its sources, so that a check never passes on yesterday's build. */
public record Freshness(Path binary, List<Path> sources, Optional<String> hint) {
    private static final Key<Path> BINARY =
            Key.of("binary", Types.PATH, "The file that is built.").required();
    private static final Key<List<Path>> SOURCES = Key.of(
                    "sources", Types.listOf(Types.PATH), "The files, folders or globs that it is built from.")
            .required();
    private static final Key<String> HINT = Key.of("hint", Types.TEXT, "How to build it.");

    static final Type<Freshness> TYPE = Types.group(List.of(BINARY, SOURCES, HINT))
            .map(read -> new Freshness(read.get(BINARY), read.get(SOURCES), read.find(HINT)));

    /**
     * Checks each binary that the settings name.
     *
     * @throws Inconclusive if one is missing or stale
     */
    public static void require(Settings settings, Path directory) throws IOException {
        for (Freshness freshness : settings.list(CommonKeys.FRESH)) {
            freshness.require(directory, freshness.hint.or(() -> settings.find(CommonKeys.BUILD_HINT)));
        }
    }

    /** What to tell a user whose binary is missing or stale. */
    public static String remedy(Path directory, Optional<String> hint) {
        return "The working directory is " + directory + ".\n"
                + hint.map(how -> "To build it: " + how).orElse("Build it first; 'build-hint' can say how here.");
    }

    private void require(Path directory, Optional<String> howToBuild) throws IOException {
        Path built = directory.resolve(binary);
        if (!Files.exists(built)) {
            throw new Inconclusive(built + " is missing", remedy(directory, howToBuild));
        }
        FileTime builtAt = Files.getLastModifiedTime(built);
        for (Path source : sources) {
            List<Path> files = new ArrayList<>();
            for (Path match : Globs.matches(directory.resolve(source))) {
                files.addAll(Folders.files(match));
            }
            if (files.isEmpty()) {
                throw new Inconclusive("no source file is at " + source, "Correct the sources under 'fresh'.");
            }
            for (Path file : files) {
                if (Files.getLastModifiedTime(file).compareTo(builtAt) > 0) {
                    throw new Inconclusive(
                            built + " is stale: it is older than " + file, remedy(directory, howToBuild));
                }
            }
        }
    }
}
