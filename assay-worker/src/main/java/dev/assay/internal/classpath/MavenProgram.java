package dev.assay.internal.classpath;

import dev.assay.internal.platform.Platform;
import dev.assay.internal.settings.CommandLine;
import dev.assay.internal.settings.Template;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** How to start the user's Maven. */
public final class MavenProgram {
    private MavenProgram() {}

    /** In batch mode. The wrapper in this folder or above it comes second, since it may have to download Maven first. */
    public static CommandLine in(Path folder) {
        return in(folder, System.getenv().getOrDefault("PATH", ""));
    }

    static CommandLine in(Path folder, String searchPath) {
        Optional<Path> wrapper =
                Platform.findProgram("mvn", folder, searchPath).isPresent() ? Optional.empty() : wrapperOf(folder);
        Stream<String> program = wrapper.map(MavenProgram::starting).orElse(Stream.of("mvn"));
        return CommandLine.of(
                Stream.concat(program, Stream.of("-B", "-Dstyle.color=never")).toList());
    }

    private static Optional<Path> wrapperOf(Path folder) {
        return Stream.iterate(folder.toAbsolutePath(), Objects::nonNull, Path::getParent)
                .map(above -> above.resolve(Platform.isWindows() ? "mvnw.cmd" : "mvnw"))
                .filter(Files::isRegularFile)
                .findFirst();
    }

    /** A wrapper that was committed on Windows is often not executable. */
    static Stream<String> starting(Path wrapper) {
        String word = Template.literal(wrapper.toString()).text();
        return Files.isExecutable(wrapper) ? Stream.of(word) : Stream.of("sh", word);
    }
}
