package dev.assay.internal.classpath;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import sample.AnonymousClasses;

class ReachableCodeTest {
    @ParameterizedTest
    @CsvSource({"asserting, true", "idle, false"})
    void readsEveryMethodOfAnAnonymousClass(String method, boolean asserts) throws IOException {
        String name = AnonymousClasses.class.getName();
        List<Path> tests = List.of(ClassPath.sourceOf(getClass()).orElseThrow());
        SubjectClasses subject = new SubjectClasses(List.of(), name, tests, tests);

        assertThat(ReachableCode.from(List.of(new ReachableCode.Member(name, method)), subject)
                        .mayAssert())
                .isEqualTo(asserts);
    }
}
