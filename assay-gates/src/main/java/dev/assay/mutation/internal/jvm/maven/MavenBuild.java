package dev.assay.mutation.internal.jvm.maven;

import static java.util.Objects.requireNonNull;

import dev.assay.experiment.Inconclusive;
import dev.assay.internal.classpath.MavenExtension;
import dev.assay.internal.classpath.MavenProgram;
import dev.assay.internal.files.Folders;
import dev.assay.internal.gate.CheckContext;
import dev.assay.internal.process.ProcessExit;
import dev.assay.internal.settings.Key;
import dev.assay.internal.settings.Template;
import dev.assay.mutation.internal.jvm.project.TestedModule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Has the user's own Maven compile a project and its tests, and say how Surefire would run them. */
public final class MavenBuild {
    static final String OUTPUT_PROPERTY = "assay.surefire.runs";

    private MavenBuild() {}

    /**
     * The pom of the folder that a key names, or that file itself.
     *
     * @throws Inconclusive if there is none
     */
    public static Path pomOf(Key<Path> key, CheckContext context) {
        Path project = context.directory().resolve(context.settings().get(key));
        Path pom = Files.isDirectory(project) ? project.resolve("pom.xml") : project;
        if (!Files.isRegularFile(pom)) {
            throw new Inconclusive(
                    Folders.shown(pom, context.directory()) + " does not exist",
                    "Give '" + key + "' the folder of a Maven project.");
        }
        return pom;
    }

    /** In the order of the build, with one or more for each module that has code. */
    public static List<TestedModule> run(Path pom, List<String> options, CheckContext context)
            throws IOException, InterruptedException {
        context.display().progress("compiling with Maven");
        Path extension = context.workspace().scratch("extension");
        Path output = context.workspace().scratch("surefire");
        MavenExtension.write(extension, MavenBuild.class, "SurefireSpy");
        List<String> arguments = new ArrayList<>(MavenExtension.addedTo(options, extension));
        arguments.addAll(
                List.of("-D" + OUTPUT_PROPERTY + "=" + output, "-Djacoco.skip", "-q", "-f", pom.toString(), "test"));
        String usual = context.processes().expand(new Template("${MAVEN_OPTS:-}"));
        ProcessExit exit = context.processes()
                .run(context.processes()
                        .launch("maven", MavenProgram.in(requireNonNull(pom.getParent())))
                        .arguments(arguments)
                        .in(requireNonNull(pom.getParent()))
                        .env(Map.of("MAVEN_OPTS", "-XX:TieredStopAtLevel=1 " + usual)));
        if (exit.couldNotStart()) {
            throw new Inconclusive(
                    "Maven could not be started",
                    "Put 'mvn' on the PATH, or give the project a wrapper.\n" + exit.lastWords());
        }
        if (!exit.succeeded()) {
            String errors = exit.stdout()
                    .lines()
                    .filter(line -> line.contains("ERROR"))
                    .limit(6)
                    .collect(Collectors.joining("\n"));
            throw new Inconclusive(
                    "Maven could not compile the project: it " + exit.describe(),
                    "Check that 'mvn test-compile' works there.\n" + (errors.isEmpty() ? exit.lastWords() : errors));
        }
        List<TestedModule> runs = new ArrayList<>();
        for (Path file : Folders.files(output)) {
            runs.add(new SurefireRun(SurefireRun.load(file)));
        }
        return runs;
    }
}
