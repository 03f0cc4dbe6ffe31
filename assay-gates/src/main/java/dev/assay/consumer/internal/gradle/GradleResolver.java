package dev.assay.consumer.internal.gradle;

import dev.assay.consumer.internal.published.Coordinates;
import dev.assay.consumer.internal.published.LibraryKeys;
import dev.assay.consumer.internal.published.PublishedModule;
import dev.assay.consumer.internal.published.ResolvedJars;
import dev.assay.experiment.Finding;
import dev.assay.experiment.Inconclusive;
import dev.assay.internal.classpath.GradleCommand;
import dev.assay.internal.gate.CheckContext;
import dev.assay.internal.text.Formats;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Resolves each published module alone, through a generated Gradle build that depends on nothing else. */
final class GradleResolver {
    private static final Pattern TAKES_VALUE =
            Pattern.compile("-[DPgI]|--(gradle-user-home|init-script|system-prop|project-prop)");
    private static final Pattern UNANSWERED = Pattern.compile("Could not (GET|HEAD) '");
    private static final Pattern GENERAL = Pattern.compile("(?s)--offline|-[DPgI].*|" + TAKES_VALUE + "(=.*)?");

    /**
     * One that the project takes its dependencies from.
     *
     * @param secret the password of the user, or the value of the header
     */
    record Repository(
            String url,
            @Nullable String user,
            @Nullable String header,
            @Nullable String secret) {}

    /** Each user is a list of dependencies. */
    private record Request(
            Path staged, List<Coordinates> published, List<Repository> repositories, List<List<String>> users) {}

    private record Answer(List<User> users) {}

    /** It has jars, or else an error. */
    private record User(ResolvedJars.@Nullable Jars jars, List<String> missing, String error) {}

    private final GradleCommand gradle;
    private final List<String> options;
    private final List<PublishedModule> modules;
    private final Map<PublishedModule, Path> jars;
    private final Request request;
    private boolean hasResolved;

    GradleResolver(
            GradleCommand gradle,
            List<String> options,
            Path staged,
            List<Repository> repositories,
            List<PublishedModule> modules,
            Map<PublishedModule, Path> jars) {
        this.gradle = gradle;
        this.options = generalAmong(options);
        this.modules = modules;
        this.jars = jars;
        this.request = new Request(
                staged,
                modules.stream().map(PublishedModule::id).toList(),
                repositories,
                Stream.concat(modules.stream().map(List::of), Stream.of(List.copyOf(jars.keySet())))
                        .map(this::dependenciesOn)
                        .toList());
    }

    /** The options that mean something in another build: not its tasks, nor the options of those. */
    static List<String> generalAmong(List<String> options) {
        return IntStream.range(0, options.size())
                .filter(i -> GENERAL.matcher(options.get(i)).matches()
                        || (i > 0 && TAKES_VALUE.matcher(options.get(i - 1)).matches()))
                .mapToObj(options::get)
                .toList();
    }

    /** After the first time it works offline, since all that can be fetched has been. */
    ResolvedJars resolve() throws IOException, InterruptedException {
        CheckContext context = gradle.context();
        context.display().progress("resolving " + Formats.count(modules.size(), "module"));
        List<String> arguments = new ArrayList<>(options);
        arguments.addAll(List.of("--project-dir", emptyBuild().toString(), "assayResolve"));
        if (hasResolved && !arguments.contains("--offline")) {
            arguments.add("--offline");
        }
        hasResolved = true;
        context.deadline().restart();
        List<User> users = gradle.run(
                        GradleResolver.class,
                        "resolve.gradle",
                        request,
                        arguments,
                        context.deadline().left())
                .answer(Answer.class, "list the jars of the published modules")
                .users();

        Map<PublishedModule, ResolvedJars.Jars> alone = new LinkedHashMap<>();
        List<Finding> problems = new ArrayList<>();
        for (int index = 0; index < modules.size(); index++) {
            PublishedModule module = modules.get(index);
            User user = users.get(index);
            if (UNANSWERED.matcher(user.error()).find()) {
                throw new Inconclusive("a repository of the project gave no answer", user.error());
            } else if (user.jars() == null) {
                problems.add(
                        module.unresolved(user.missing().stream().findFirst()).detail("gradle", user.error()));
            } else if (jars.containsKey(module)) {
                alone.put(module, user.jars());
            }
        }
        return new ResolvedJars(
                alone, jars, Optional.ofNullable(users.get(modules.size()).jars()), problems);
    }

    private List<String> dependenciesOn(List<PublishedModule> used) {
        return Stream.concat(
                        used.stream()
                                .map(module -> String.join(
                                                ":",
                                                module.id().group(),
                                                module.name(),
                                                module.id().version())
                                        + (jars.containsKey(module) ? "" : "@pom")),
                        gradle.context().settings().list(LibraryKeys.PROVIDED).stream())
                .toList();
    }

    /** It has the project's properties, which may name a proxy or a JDK. */
    private Path emptyBuild() throws IOException {
        Path folder = gradle.context().workspace().scratch("users");
        Files.createFile(folder.resolve("settings.gradle"));
        Path properties = gradle.project().resolve("gradle.properties");
        if (Files.isRegularFile(properties)) {
            Files.copy(properties, folder.resolve("gradle.properties"));
        }
        return folder;
    }
}
