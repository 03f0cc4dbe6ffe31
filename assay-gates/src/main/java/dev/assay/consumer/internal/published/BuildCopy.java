package dev.assay.consumer.internal.published;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.assay.internal.classpath.GradleCommand;
import dev.assay.internal.files.Folders;
import dev.assay.internal.files.TreeCopy;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Copies a project with all that its build files and options name outside it, such as a parent or a sibling module. Each
 * copy lies at its original's absolute path below the scratch folder, so that no relative path leads a build out.
 */
public final class BuildCopy {
    /** The tool that builds the project. */
    public enum Tool {
        MAVEN,
        GRADLE
    }

    private static final String POM = "pom.xml";

    /** What build tools and their plugins look for in the folders above a project. */
    private static final List<String> FOUND_ABOVE = List.of(".mvn", ".git");

    private static final Pattern NO_PATH_IN_POM = Pattern.compile("(?s)<!--.*?-->|<[^<>\"]*+>|\\$\\{[^}]*+}");
    private static final Pattern NO_PATH_IN_SCRIPT = Pattern.compile("\\$\\{[^}]*+}|\\$\\w+");

    private final Tool tool;
    private final Path project;
    private final Path scratch;
    private final Predicate<Path> isOutput;
    private final Set<Path> copied = new HashSet<>();

    private BuildCopy(Tool tool, Path project, Path scratch, Predicate<Path> isOutput) {
        this.tool = tool;
        this.project = project;
        this.scratch = scratch;
        this.isOutput = isOutput;
    }

    /** Gives the copy of the project's own folder. */
    public static Path of(Tool tool, Path project, List<String> options, Path scratch, Predicate<Path> isOutput)
            throws IOException {
        BuildCopy copy = new BuildCopy(tool, project.toRealPath(), scratch, isOutput);
        copy.add(copy.project);
        copy.addNamedIn(String.join("\n", options), copy.project);
        for (String name : FOUND_ABOVE) {
            Optional<Path> nearest = Stream.iterate(copy.project, Objects::nonNull, Path::getParent)
                    .map(folder -> folder.resolve(name))
                    .filter(Files::exists)
                    .findFirst();
            if (nearest.isPresent()) {
                copy.add(nearest.get());
            }
        }
        return copy.copyOf(copy.project);
    }

    private void add(Path path) throws IOException {
        if (copied.stream().anyMatch(path::startsWith) || !Files.exists(path)) {
            return;
        }
        if (!path.equals(project) && project.startsWith(path)) {
            add(path.resolve(POM));
            return;
        }
        Path copy = copyOf(path);
        // It may hold what was copied before.
        Folders.delete(copy);
        TreeCopy.copy(path, copy, isOutput.or(this::isBuildOutput));
        copied.add(path);
        for (Path file : Folders.plainFiles(copy)) {
            Path original = path.resolve(copy.relativize(file));
            if (tool == Tool.GRADLE) {
                if (GradleCommand.isScript(file)) {
                    addNamedIn(new String(Files.readAllBytes(file), UTF_8), requireNonNull(original.getParent()));
                }
            } else if (file.endsWith(POM)) {
                String pom = new String(Files.readAllBytes(file), UTF_8);
                boolean hasUsualParent = pom.contains("<parent>") && !pom.contains("<relativePath");
                addNamedIn(pom + (hasUsualParent ? "\n../" + POM : ""), requireNonNull(original.getParent()));
            } else if (file.endsWith("maven.config")) {
                addNamedIn(new String(Files.readAllBytes(file), UTF_8), project);
            }
        }
    }

    /** Any word or value may be a path. One that is not names no file, or costs only a copy. */
    private void addNamedIn(String text, Path folder) throws IOException {
        String values = (tool == Tool.GRADLE ? NO_PATH_IN_SCRIPT : NO_PATH_IN_POM)
                .matcher(text)
                .replaceAll("\n");
        Set<String> names = Stream.of("[^\\p{L}\\p{N}_@+./-]+", "[^\\p{L}\\p{N}_@+./ -]+")
                .flatMap(separator -> Arrays.stream(values.split(separator)))
                .map(name -> name.strip().replaceFirst("^/+", ""))
                // A word that this locale cannot spell as a path is not one.
                .filter(name -> new File(folder.toFile(), name).exists() || new File(project.toFile(), name).exists())
                .collect(Collectors.toCollection(TreeSet::new));
        for (String name : names) {
            add(folder.resolve(name).normalize());
            // A project reads what it inherits from its own folder, and any script may start a path at the root.
            if (tool == Tool.GRADLE || project.startsWith(folder)) {
                add(project.resolve(name).normalize());
            }
        }
    }

    private Path copyOf(Path original) {
        return scratch.resolve(requireNonNull(original.getRoot()).relativize(original));
    }

    /** It could stand in for something that the build no longer makes. */
    private boolean isBuildOutput(Path path) {
        return switch (tool) {
            case MAVEN -> path.endsWith("target") && Files.exists(path.resolveSibling(POM));
            case GRADLE ->
                Stream.of("build", ".gradle", ".kotlin").anyMatch(path::endsWith)
                        && (GradleCommand.isProject(requireNonNull(path.getParent()))
                                || Files.isDirectory(path.resolveSibling("src/main")))
                        && !GradleCommand.isProject(path);
        };
    }
}
