package dev.assay.consumer.internal.maven;

import static java.util.Objects.requireNonNull;

import dev.assay.consumer.internal.install.FinishedCommand;
import dev.assay.consumer.internal.install.Installation;
import dev.assay.consumer.internal.install.UseResult;
import dev.assay.consumer.internal.published.BuildCopy;
import dev.assay.consumer.internal.published.LibraryKeys;
import dev.assay.consumer.internal.published.PublishedModulesCheck;
import dev.assay.experiment.Finding;
import dev.assay.experiment.Inconclusive;
import dev.assay.internal.gate.CheckContext;
import dev.assay.internal.text.Formats;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Builds a copy of a Maven project into a scratch repository, and then takes out all that a stranger could not fetch. */
public final class MavenInstallation implements Installation {
    private static final String HELP = "org.apache.maven.plugins:maven-help-plugin:3.5.2:";

    private final CheckContext context;
    private final Path prefix;
    private final List<ReactorModule> published = new ArrayList<>();
    private @Nullable DependencyResolver resolver;

    public MavenInstallation(CheckContext context, Path prefix) {
        this.context = context;
        this.prefix = prefix;
    }

    @Override
    public Optional<Finding> install() throws IOException, InterruptedException {
        Path project = project();
        Path scratch = context.workspace().scratch("project");
        List<String> options = MavenCommand.optionsFor(project, context);
        List<String> naming = options.stream()
                .filter(option -> !option.startsWith(MavenCommand.REPOSITORY))
                .toList();
        MavenCommand mvn = new MavenCommand(
                context,
                BuildCopy.of(BuildCopy.Tool.MAVEN, project, naming, scratch, context.workspace()::isOutput),
                options);
        Path answers = context.workspace().scratch("answers");
        Optional<Finding> unreadable = mvn.ask("modules", HELP + "effective-pom", "-Doutput=" + answers.resolve("pom"))
                .failure("install", "reading the project");
        if (unreadable.isPresent()) {
            return unreadable;
        }
        List<ReactorModule> modules = ReactorModule.readAll(answers.resolve("pom"));
        modules.forEach(module -> module.requireBuiltIn(scratch));
        ScratchRepository repository = new ScratchRepository(
                prefix,
                localRepository(mvn, answers.resolve("repository")),
                context.workspace().cache("maven-downloads"),
                context.workspace().scratch("extension"));

        context.display().progress("building " + Formats.count(modules.size(), "module"));
        repository.prepareForBuild(
                modules.stream().flatMap(ReactorModule::installedFolders).collect(Collectors.toSet()));
        Optional<Finding> failure =
                mvn.build(repository, "-DskipTests", "install").failure("install", "the build");
        if (failure.isEmpty()) {
            publish(modules, repository);
            resolver = new DependencyResolver(context, mvn, repository, published);
        }
        return failure;
    }

    @Override
    public Path prefix() {
        return prefix;
    }

    @Override
    public List<Path> files() throws IOException {
        List<Path> files = new ArrayList<>();
        for (ReactorModule module : published) {
            files.addAll(module.published().filesIn(prefix));
        }
        return files;
    }

    @Override
    public UseResult inspect() throws IOException, InterruptedException {
        return new PublishedModulesCheck(
                        context,
                        Path.of(System.getProperty("java.home")),
                        published.stream().map(ReactorModule::published).toList(),
                        requireNonNull(resolver).resolve())
                .run();
    }

    private Path project() {
        Path given = context.directory()
                .resolve(context.settings().get(LibraryKeys.MAVEN))
                .normalize();
        Path project = given.endsWith("pom.xml") ? requireNonNull(given.getParent()) : given;
        if (!Files.isRegularFile(project.resolve("pom.xml"))) {
            throw new Inconclusive("there is no pom.xml in " + project, "Give 'maven' the project's folder.");
        }

        return project;
    }

    private static Path localRepository(MavenCommand mvn, Path answer) throws IOException, InterruptedException {
        FinishedCommand ran =
                mvn.ask("repository", HELP + "evaluate", "-Dexpression=settings.localRepository", "-Doutput=" + answer);

        if (!ran.exit().succeeded()) {
            throw new Inconclusive(
                    "Maven did not name its local repository", ran.exit().lastWords());
        }
        return mvn.project().resolve(new String(Files.readAllBytes(answer), Charset.defaultCharset()).strip());
    }

    /** Where no module is deployed, another plugin does the uploading, and all that is installed counts. */
    private void publish(List<ReactorModule> modules, ScratchRepository repository) throws IOException {
        boolean anyDeployed = modules.stream().anyMatch(ReactorModule::isDeployed);
        modules.stream()
                .filter(module -> (module.isDeployed() || !anyDeployed)
                        && Files.exists(prefix.resolve(module.id().file("pom"))))
                .forEach(published::add);
        repository.prepareForUsers(
                modules.stream().map(module -> module.id().groupFolder()).collect(Collectors.toSet()),
                published.stream().map(module -> module.id().folder()).collect(Collectors.toSet()));
    }
}
