package dev.assay.cli.internal.init;

import static dev.assay.cli.internal.init.StartingCheck.key;

import dev.assay.internal.classpath.GradleCommand;
import dev.assay.internal.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Looks through a project for what can be checked as it stands. */
public final class ProjectScanner {
    private static final Pattern PACKAGE = Pattern.compile("(?m)^[ \\t]*package\\s+([\\w.]+)\\s*;");
    private static final Pattern JAZZER = Pattern.compile("static\\s+void\\s+fuzzerTestOneInput\\s*\\(");

    private final ProjectFiles project;

    public ProjectScanner(Path root) throws IOException {
        this.project = ProjectFiles.in(root);
    }

    /** Each has a name of its own. */
    public List<StartingCheck> checks() {
        Map<String, StartingCheck> byName = new LinkedHashMap<>();
        Stream.of(
                        usablePackage().stream(),
                        fuzzTargets(),
                        new TestSuiteChecks(project).all(),
                        new ApiChecks(project).all())
                .flatMap(Function.identity())
                .forEach(check -> {
                    String name = check.name();
                    for (int count = 2; byName.containsKey(name); count++) {
                        name = check.name() + "-" + count;
                    }
                    byName.put(name, check.named(name));
                });
        return List.copyOf(byName.values());
    }

    private Optional<StartingCheck> usablePackage() {
        if (Files.exists(project.root().resolve("pom.xml"))) {
            return Optional.of(StartingCheck.of(
                    "package", "usable", List.of("gate: consumer", "maven: .", "maven-options: [-DskipTests]")));
        }
        return Optional.of(project.root())
                .filter(GradleCommand::isProject)
                .map(root -> StartingCheck.of("package", "usable", List.of("gate: consumer", "gradle: ."))
                        .after(unlessGradleRuns(root)));
    }

    private String unlessGradleRuns(Path folder) {
        return GradleCommand.wrapperOf(folder).isPresent()
                        || project.program("gradle", folder).isPresent()
                ? ""
                : "install Gradle";
    }

    private Stream<StartingCheck> fuzzTargets() {
        return project.named(".+\\.java").filter(ProjectFiles.holding(JAZZER)).map(source -> {
            String stem = ProjectFiles.stemOf(source);
            String prefix = PACKAGE.matcher(ProjectFiles.text(source))
                    .results()
                    .findFirst()
                    .map(found -> found.group(1) + ".")
                    .orElse("");
            Optional<Path> pom = project.foldersOf(source)
                    .map(folder -> folder.resolve("pom.xml"))
                    .filter(Files::exists)
                    .findFirst();
            Optional<Path> gradle = project.foldersOf(source)
                    .flatMap(folder -> GradleCommand.buildFileIn(folder).stream())
                    .findFirst()
                    .filter(found -> pom.isEmpty());
            List<String> lines = new ArrayList<>(List.of("gate: fuzz", key("class", prefix + stem)));
            pom.ifPresent(found -> lines.add("before: mvn -B -q compile"));
            lines.add("classpath: "
                    + Json.line(Stream.concat(Stream.of(source), pom.or(() -> gradle).stream())
                            .map(project::relative)
                            .toList()));
            return StartingCheck.of(stem, "fuzz", lines)
                    .after(gradle.map(ProjectFiles::folderOf)
                            .map(this::unlessGradleRuns)
                            .orElse(""));
        });
    }
}
