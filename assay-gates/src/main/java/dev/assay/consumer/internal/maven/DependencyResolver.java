package dev.assay.consumer.internal.maven;

import dev.assay.consumer.internal.install.FinishedCommand;
import dev.assay.consumer.internal.published.Coordinates;
import dev.assay.consumer.internal.published.LibraryKeys;
import dev.assay.consumer.internal.published.PublishedModule;
import dev.assay.consumer.internal.published.ResolvedJars;
import dev.assay.experiment.Finding;
import dev.assay.experiment.Inconclusive;
import dev.assay.internal.classpath.ClassPath;
import dev.assay.internal.files.Folders;
import dev.assay.internal.gate.CheckContext;
import dev.assay.internal.text.Formats;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Resolves each published module alone, through a generated project that depends on nothing else. */
final class DependencyResolver {
    private static final String PLUGIN_VERSION = "3.11.0";
    private static final String ALL = "all";
    private static final Pattern BAD_POM = Pattern.compile("The POM for \\S+ is (missing|invalid).*");
    private static final String POM = """
            <project><modelVersion>4.0.0</modelVersion>
            <groupId>dev.assay.consumer</groupId><artifactId>%s</artifactId><version>0</version><packaging>pom</packaging>
            %s
            </project>
            """;
    private static final String USER = """
            <dependencies>%s</dependencies>
            <build><plugins><plugin><artifactId>maven-dependency-plugin</artifactId><version>%s</version>
            <executions>%s%s</executions></plugin></plugins></build>
            """;
    private static final String LISTING = """
            <execution><id>SCOPE</id><phase>validate</phase><goals><goal>build-classpath</goal></goals><configuration>
            <includeScope>SCOPE</includeScope><includeTypes>jar,test-jar,bundle</includeTypes>
            <outputFile>SCOPE</outputFile><outputEncoding>UTF-8</outputEncoding></configuration></execution>
            """;

    private final CheckContext context;
    private final MavenCommand mvn;
    private final ScratchRepository repository;
    private final List<ReactorModule> published;
    private final Map<PublishedModule, Path> jars = new LinkedHashMap<>();
    private boolean hasResolved;

    DependencyResolver(
            CheckContext context, MavenCommand mvn, ScratchRepository repository, List<ReactorModule> published) {
        this.context = context;
        this.mvn = mvn;
        this.repository = repository;
        this.published = List.copyOf(published);
        for (ReactorModule module : published) {
            Path jar = repository.root().resolve(module.id().file("jar"));
            // A plugin's classes are for Maven to load, with libraries of its own.
            if (module.packaging().equals("jar")
                    || (Files.exists(jar) && !module.packaging().equals("maven-plugin"))) {
                jars.put(module.published(), jar);
            }
        }
    }

    /** After the first time it works offline, since all that can be fetched has been. */
    ResolvedJars resolve() throws IOException, InterruptedException {
        context.display().progress("resolving " + Formats.count(published.size(), "module"));
        Path users = writeUsers();
        String pom = users.resolve("pom.xml").toString();
        FinishedCommand ran = hasResolved
                ? mvn.consume(repository, "-f", pom, "--fail-at-end", "--offline", "validate")
                : mvn.consume(repository, "-f", pom, "--fail-at-end", "validate");
        hasResolved = true;

        Map<PublishedModule, ResolvedJars.Jars> alone = new LinkedHashMap<>();
        List<Finding> problems = new ArrayList<>();
        for (ReactorModule module : published) {
            Optional<ResolvedJars.Jars> listed = listed(users.resolve(userOf(module)));
            if (listed.isEmpty()) {
                problems.add(unresolved(module, ran));
            } else if (jars.containsKey(module.published())) {
                alone.put(module.published(), listed.get());
            }
        }
        // Maven only warns of these, and carries on without that artifact's dependencies.
        BAD_POM.matcher(ran.output())
                .results()
                .map(MatchResult::group)
                .distinct()
                .filter(warning -> problems.isEmpty()
                        && published.stream()
                                .anyMatch(module ->
                                        warning.contains(" " + module.id().group() + ":")))
                .toList()
                .forEach(warning ->
                        problems.add(Finding.of("pom", warning, warning.replaceFirst("^The POM", "the pom"))));
        return new ResolvedJars(alone, jars, listed(users.resolve(ALL)), problems);
    }

    private Finding unresolved(ReactorModule module, FinishedCommand ran) {
        String marker = "on project " + userOf(module) + ": ";
        String cause = ran.output()
                .lines()
                .filter(line -> line.contains(marker + "Could not"))
                .map(line -> line.substring(line.indexOf(marker) + marker.length()))
                .findFirst()
                .orElseThrow(() -> new Inconclusive(
                        "Maven could not list the jars of " + module.name(),
                        ran.failure("", "It").map(Finding::message).orElse("") + "\n"
                                + ran.exit().lastWords()));
        Optional<String> missing = Pattern.compile(
                        "(?:Could not (?:find|transfer)|and the) artifact (\\S+)|(\\S+) was not found in|Failure to find (\\S+)")
                .matcher(cause)
                .results()
                .flatMap(found -> Stream.of(found.group(1), found.group(2), found.group(3))
                        .filter(Objects::nonNull))
                .findFirst();
        return module.published()
                .unresolved(missing)
                .detail(
                        "maven",
                        cause.replaceFirst("^Could not resolve dependencies for project \\S+ ?", "")
                                .replace(" -> [Help 1]", ""));
    }

    private static Optional<ResolvedJars.Jars> listed(Path user) throws IOException {
        if (!Files.exists(user.resolve("runtime"))) {
            return Optional.empty();
        }
        return Optional.of(new ResolvedJars.Jars(
                ClassPath.split(Files.readString(user.resolve("compile"))),
                ClassPath.split(Files.readString(user.resolve("runtime")))));
    }

    private Path writeUsers() throws IOException {
        Path root = context.workspace().scratch("users");
        Map<String, Collection<PublishedModule>> users = new LinkedHashMap<>();
        published.forEach(module -> users.put(userOf(module), List.of(module.published())));
        users.put(ALL, jars.keySet());
        for (Map.Entry<String, Collection<PublishedModule>> user : users.entrySet()) {
            String dependencies = Stream.concat(
                            user.getValue().stream()
                                    .map(module -> module.id().asDependency(jars.containsKey(module) ? "jar" : "pom")),
                            context.settings().list(LibraryKeys.PROVIDED).stream()
                                    .map(each -> Coordinates.parse(each).asDependency("jar")))
                    .collect(Collectors.joining());
            String body = USER.formatted(
                    dependencies,
                    PLUGIN_VERSION,
                    LISTING.replace("SCOPE", "compile"),
                    LISTING.replace("SCOPE", "runtime"));
            Folders.writeAtomically(root.resolve(user.getKey()).resolve("pom.xml"), POM.formatted(user.getKey(), body));
        }
        String modules = users.keySet().stream()
                .collect(Collectors.joining("</module><module>", "<modules><module>", "</module></modules>"));
        Files.writeString(root.resolve("pom.xml"), POM.formatted("users", modules));
        return root;
    }

    private String userOf(ReactorModule module) {
        return "user-" + published.indexOf(module);
    }
}
