package dev.assay.mutation.internal.jvm.gradle;

import dev.assay.experiment.Inconclusive;
import dev.assay.internal.classpath.GradleCommand;
import dev.assay.mutation.internal.jvm.project.TestedModule;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Has the user's own Gradle compile a project and its tests, and say how it would run them. */
public final class GradleBuild {
    private record Answer(List<GradleTestTask> tasks) {}

    private GradleBuild() {}

    /** One for each test task that {@code gradle test} would reach with these options. */
    public static List<TestedModule> run(GradleCommand gradle, List<String> options)
            throws IOException, InterruptedException {
        gradle.context().display().progress("compiling with Gradle");
        List<GradleTestTask> tasks = gradle.run(
                        GradleBuild.class,
                        "test-tasks.gradle",
                        Map.of(),
                        Stream.concat(Stream.of("test"), options.stream()).toList(),
                        gradle.context().deadline().left())
                .answer(Answer.class, "compile the project")
                .tasks();
        if (tasks.isEmpty()) {
            throw new Inconclusive(
                    "'gradle test' runs no test task there", "Name the project's test tasks in 'gradle-options'.");
        }
        for (GradleTestTask task : tasks) {
            if (task.classFolders().isEmpty()) {
                throw new Inconclusive(
                        "the project of " + task.name() + " has no 'main' source set of the Java plugin",
                        "Leave it out with " + task.wayToLeaveOutModule() + ".");
            }
        }
        return List.copyOf(tasks);
    }
}
