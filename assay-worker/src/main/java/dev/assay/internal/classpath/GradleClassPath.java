package dev.assay.internal.classpath;

import static java.util.Objects.requireNonNull;

import dev.assay.experiment.Inconclusive;
import dev.assay.internal.files.Folders;
import dev.assay.internal.gate.CheckContext;
import dev.assay.internal.process.SetupSteps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Asks the user's own Gradle for a project's class path. */
final class GradleClassPath {
    private record Request(Path project, boolean withTests) {}

    private record Answer(boolean isJava, List<Path> entries) {}

    private GradleClassPath() {}

    /** Gradle first builds what is out of date, since the jars of sibling projects are part of the answer. */
    static List<Path> project(Path buildFile, boolean withTests, CheckContext context)
            throws IOException, InterruptedException {
        String name = Folders.shown(buildFile, context.directory());
        context.display().progress("building the class path of " + name);
        context.deadline().stop();
        Path project = requireNonNull(buildFile.toAbsolutePath().getParent()).toRealPath();
        Answer answer = new GradleCommand(context, project)
                .run(
                        GradleClassPath.class,
                        "class-path.gradle",
                        new Request(project, withTests),
                        List.of("assayClassPath"),
                        SetupSteps.TIMEOUT)
                .answer(Answer.class, "build the class path of " + name);
        context.deadline().restart();
        if (!answer.isJava()) {
            throw new Inconclusive(
                    "the project of " + name + " does not apply the Java plugin",
                    "Name the build file of a subproject that does.");
        }
        return answer.entries().stream().filter(Files::exists).toList();
    }
}
