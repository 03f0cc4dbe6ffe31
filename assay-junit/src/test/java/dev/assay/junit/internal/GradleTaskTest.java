package dev.assay.junit.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.internal.files.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GradleTaskTest {
    private static final TestId TEST = new TestId("", Map.Entry.class, "holds", false);

    @TempDir
    Path root;

    @BeforeEach
    void makeItTheRootProject() throws IOException {
        Files.createFile(root.resolve("settings.gradle.kts"));
    }

    private GradleTask task(String name, Optional<String> givenPath) {
        Path project = root.resolve("libs/core");
        return new GradleTask(project, project.resolve("build/tmp/" + name + "/work"), givenPath);
    }

    @Test
    void aBuildThatPassesNothingOnGetsAnInitScript() {
        assertThat(String.join(" ", task("slowTest", Optional.empty()).command(TEST)))
                .startsWith("gradle :libs:core:slowTest --rerun --tests java.util.Map$Entry.holds -I libs/core/")
                .endsWith("/assay/rerun.gradle");
    }

    @Test
    void aLineUsesTheWrapperAndThePathThatTheBuildGave() throws IOException {
        Files.createFile(root.resolve("gradlew"));
        assertThat(task("test", Optional.of(":core:test")).command(TEST))
                .containsExactly("./gradlew", ":core:test", "--rerun", "--tests", "java.util.Map$Entry.holds");
    }

    @Test
    void theWorkingDirectoryIsNotTakenForTheProject() throws IOException {
        Files.createDirectories(root.resolve("core/src"));
        assertThat(GradleTask.of(root, root.resolve("core/build/tmp/test/work"), Optional.empty())
                        .command(TEST))
                .startsWith("gradle", ":core:test");
    }

    @Test
    void forksShareAnExecutionUntilGradleEmptiesItsResults() throws IOException {
        GradleTask task = task("test", Optional.empty());
        assertThat(task.execution()).isEmpty();

        Path results = Files.createDirectories(root.resolve("libs/core/build/test-results/test/binary"));
        assertThat(task.execution()).isPresent();
        Path mark = Files.setLastModifiedTime(Folders.files(results).get(0), FileTime.fromMillis(0));
        Optional<BuildProcess> first = task.execution();
        assertThat(task.execution()).isEqualTo(first);

        Files.delete(mark);
        assertThat(task.execution()).isPresent().isNotEqualTo(first);
    }

    @Test
    void tasksThatAreGivenOneFolderKeepApart() {
        Path shared = root.resolve("out");
        Path own = root.resolve("libs/core/out");

        assertThat(task("test", Optional.empty()).ownPartOf(own)).isEqualTo(own);
        assertThat(task("test", Optional.empty()).ownPartOf(shared)).isEqualTo(shared.resolve("libs/core"));
        assertThat(task("slow", Optional.empty()).ownPartOf(shared)).isEqualTo(shared.resolve("libs/core-slow"));
    }
}
