package dev.assay.consumer.internal.gradle;

import static java.util.Objects.requireNonNull;

import dev.assay.consumer.internal.install.Installation;
import dev.assay.consumer.internal.install.UseResult;
import dev.assay.consumer.internal.published.BuildCopy;
import dev.assay.consumer.internal.published.LibraryKeys;
import dev.assay.consumer.internal.published.PublishedModule;
import dev.assay.consumer.internal.published.PublishedModulesCheck;
import dev.assay.experiment.Finding;
import dev.assay.experiment.Inconclusive;
import dev.assay.internal.classpath.GradleCommand;
import dev.assay.internal.gate.CheckContext;
import dev.assay.internal.settings.Template;
import dev.assay.internal.text.Text;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Publishes a copy of a Gradle build to a scratch repository, and to no other. */
public final class GradleInstallation implements Installation {
    /** If publications are implied, each Java project is given one. */
    private record Request(Path project, Path repository, Path scratch, boolean isImplied) {}

    /**
     * What {@code publish.gradle} reports.
     *
     * @param builtOutside the build folders that are not in the copy. If there is one, nothing was built.
     */
    private record Answer(
            boolean hasProject,
            List<String> builtOutside,
            boolean declaresPublications,
            List<Publication> publications,
            List<GradleResolver.Repository> repositories,
            List<Toolchain> toolchains) {}

    private record Publication(PublishedModule module, boolean isPlugin) {}

    private record Toolchain(Path home, int version) {}

    /** The build once it is published. */
    private record Staged(List<PublishedModule> modules, GradleResolver resolver, Path jdk, List<String> notes) {}

    private final CheckContext context;
    private final Path prefix;
    private @Nullable Staged staged;

    public GradleInstallation(CheckContext context, Path prefix) {
        this.context = context;
        this.prefix = prefix;
    }

    @Override
    public Optional<Finding> install() throws IOException, InterruptedException {
        Path project = GradleCommand.of(LibraryKeys.GRADLE, context).project();
        Path root = GradleCommand.rootOf(project);
        List<String> options = context.settings().list(LibraryKeys.GRADLE_OPTIONS).stream()
                .map(option -> context.processes().expand(new Template(option)))
                .toList();
        Path scratch = context.workspace().scratch("project").toRealPath();
        GradleCommand gradle = new GradleCommand(
                context, BuildCopy.of(BuildCopy.Tool.GRADLE, root, options, scratch, context.workspace()::isOutput));
        return publish(
                gradle,
                options,
                new Request(gradle.project().resolve(root.relativize(project)), prefix, scratch, false));
    }

    private Optional<Finding> publish(GradleCommand gradle, List<String> options, Request request)
            throws IOException, InterruptedException {
        context.display().progress("publishing with Gradle");
        context.deadline().restart();
        GradleCommand.Outcome ran = gradle.run(
                GradleInstallation.class,
                "publish.gradle",
                request,
                Stream.concat(Stream.of(":assayPublish"), options.stream()).toList(),
                context.deadline().left());
        // Without these words no build began, as when a wrapper cannot fetch its Gradle.
        if (ran.exit().timedOut()
                || (!ran.exit().succeeded() && ran.exit().stderr().contains("BUILD FAILED"))) {
            return Optional.of(failure(ran));
        }
        Answer answer = ran.answer(Answer.class, "publish the project");
        if (!answer.hasProject()) {
            throw new Inconclusive(
                    "the settings file above that folder does not include it",
                    "Include it there, or give it a settings.gradle of its own.");
        }
        if (!answer.builtOutside().isEmpty()) {
            throw new Inconclusive(
                    "a project would be built in " + answer.builtOutside().get(0) + ", outside the copy of the build",
                    "Name its folder and its build folder by relative paths.");
        }
        if (!answer.declaresPublications() && !request.isImplied()) {
            // By the time that a build knows this, it is too late to apply the plugin that publishes.
            return publish(gradle, options, new Request(request.project(), prefix, request.scratch(), true));
        }
        answer.repositories().stream()
                .map(GradleResolver.Repository::secret)
                .filter(Objects::nonNull)
                .forEach(context.secrets()::add);
        List<PublishedModule> modules =
                answer.publications().stream().map(Publication::module).toList();
        List<String> notes = new ArrayList<>();
        if (request.isImplied()) {
            notes.add("the build declares no Maven publication, so each Java project was published as it stands");
        }
        Map<PublishedModule, Path> jars = jarsOf(answer.publications(), notes);
        staged = new Staged(
                modules,
                new GradleResolver(gradle, options, prefix, answer.repositories(), modules, jars),
                jdkFor(answer.toolchains()),
                notes);
        return Optional.empty();
    }

    @Override
    public Path prefix() {
        return prefix;
    }

    @Override
    public List<Path> files() throws IOException {
        List<Path> files = new ArrayList<>();
        for (PublishedModule module : requireNonNull(staged).modules()) {
            files.addAll(module.filesIn(prefix));
        }
        return files;
    }

    @Override
    public UseResult inspect() throws IOException, InterruptedException {
        Staged build = requireNonNull(staged);
        return new PublishedModulesCheck(
                        context, build.jdk(), build.modules(), build.resolver().resolve())
                .run()
                .and(new UseResult(Map.of(), List.of(), build.notes()));
    }

    private static Finding failure(GradleCommand.Outcome ran) {
        String first = ran.cause().lines().limit(2).map(String::strip).collect(Collectors.joining(" "));
        return Finding.of(
                        ran.exit().timedOut() ? "timeout" : "install",
                        "the build",
                        "the build " + ran.exit().describe() + ": " + Text.shortened(first, 240))
                .detail("output", ran.cause());
    }

    /** A plugin's classes are for Gradle to load. Spring Boot's plugin gives a library's jar the classifier "plain". */
    private Map<PublishedModule, Path> jarsOf(List<Publication> publications, List<String> notes) throws IOException {
        Map<PublishedModule, Path> jars = new LinkedHashMap<>();
        for (Publication publication : publications) {
            PublishedModule module = publication.module();
            Map<String, Path> own = publication.isPlugin() ? Map.of() : module.jarsByClassifier(prefix);
            Path jar = own.getOrDefault("plain", own.get(""));
            if (jar != null) {
                jars.put(module, jar);
            } else if (!own.isEmpty()) {
                notes.add(module.name() + " has only jars with a classifier, so its classes were not loaded");
            }
        }
        return jars;
    }

    /** Assay's own, unless a toolchain is newer, whose classes it could not load. */
    private static Path jdkFor(List<Toolchain> toolchains) {
        return toolchains.stream()
                .filter(toolchain -> toolchain.version() > Runtime.version().feature())
                .max(Comparator.comparingInt(Toolchain::version))
                .map(Toolchain::home)
                .orElse(Path.of(System.getProperty("java.home")));
    }
}
