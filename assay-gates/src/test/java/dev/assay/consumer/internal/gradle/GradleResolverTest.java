package dev.assay.consumer.internal.gradle;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class GradleResolverTest {
    @Test
    void aUsersBuildGetsNoOptionThatNamesATaskOfTheProject() {
        assertThat(GradleResolver.generalAmong(List.of(
                        "-x",
                        "javadoc",
                        "--offline",
                        "-Pversion=1",
                        "-I",
                        "mirror.gradle",
                        "check",
                        "--gradle-user-home=h")))
                .containsExactly("--offline", "-Pversion=1", "-I", "mirror.gradle", "--gradle-user-home=h");
    }
}
