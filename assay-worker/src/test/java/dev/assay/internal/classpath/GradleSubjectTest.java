package dev.assay.internal.classpath;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GradleSubjectTest {
    @Test
    void theBuildsOtherProjectsAreItsOwnAndNoTestCodeIsTheSubject(@TempDir Path root) {
        Path tests = root.resolve("app/build/classes/kotlin/e2e");
        Path unitTests = root.resolve("app/build/classes/java/test");
        Path javaTests = root.resolve("app/build/classes/java/e2e");
        Path fixtures = root.resolve("core/build/libs/core-test-fixtures.jar");
        Path core = root.resolve("core/build/libs/core.jar");
        Path library = root.resolve("cache/library.jar");
        List<Path> all = List.of(tests, unitTests, javaTests, fixtures, core, library);
        SubjectClasses subject =
                new SubjectClasses(List.of(), "a.ATest", SubjectClasses.withGradlesOthers(List.of(tests), all), all);

        assertThat(all.stream().map(source -> subject.rankOf("a.Some", source)))
                .containsExactly(
                        Optional.empty(),
                        Optional.empty(),
                        Optional.empty(),
                        Optional.empty(),
                        Optional.of(SubjectClasses.Rank.OWN),
                        Optional.of(SubjectClasses.Rank.LIBRARY));
        assertThat(subject.rankOf("kotlin.collections.CollectionsKt", library)).isEmpty();
        assertThat(subject.rankOf("kotlinx.coroutines.BuildersKt", library)).isEmpty();
    }
}
