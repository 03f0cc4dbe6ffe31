package dev.assay.consumer.internal.published;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.internal.files.Folders;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BuildCopyTest {
    @TempDir
    Path home;

    @TempDir
    Path scratch;

    private void write(String name, String text) throws IOException {
        Folders.writeAtomically(home.resolve(name), text);
    }

    @Test
    void copiesWhatThePomsAndOptionsNameAndLinksToNothing() throws IOException {
        write(
                "all/app/pom.xml",
                "<parent></parent><module>../my lib</module><copy to=\"${basedir}/../dist/x\"/><!-- ../notes -->");
        write("all/app/target/stale", "");
        write("all/pom.xml", "<file>${root}/config/style.xml</file>");
        write("all/my lib/pom.xml", "<directory>../../data</directory>");
        for (String name : List.of(
                "all/config/style.xml", "all/dist/x", "all/notes/x", "data/x", "settings.xml", "all/.mvn/jvm.config")) {
            write(name, "");
        }

        Path copy = BuildCopy.of(
                BuildCopy.Tool.MAVEN,
                home.resolve("all/app"),
                List.of("-s", "../../settings.xml"),
                scratch,
                path -> false);

        Path copyOfHome = copy.getParent().getParent();
        assertThat(Folders.files(copyOfHome))
                .isEqualTo(Folders.plainFiles(copyOfHome))
                .extracting(file -> Folders.shown(file, copyOfHome))
                .containsExactlyInAnyOrder(
                        "all/app/pom.xml",
                        "all/pom.xml",
                        "all/my lib/pom.xml",
                        "all/config/style.xml",
                        "all/dist/x",
                        "all/.mvn/jvm.config",
                        "data/x",
                        "settings.xml");
    }

    @Test
    void copiesWhatGradleScriptsNameButNothingThatWasBuilt() throws IOException {
        write("app/settings.gradle.kts", "includeBuild(\"../logic\")");
        write("app/core/build.gradle", """
                arguments << '-Xlint'
                jar { from '../../LICENSE' }
                each { it -> apply from: "$rootDir/../common.gradle" }
                """);
        List<String> sources = List.of(
                "logic/build.gradle",
                "LICENSE",
                "common.gradle",
                "app/core/src/main/java/build/Plan.java",
                "app/scriptless/src/main/java/A.java");
        for (String name : sources) {
            write(name, "");
        }
        for (String name :
                List.of("app/core/build/libs/old.jar", "app/scriptless/build/old", "app/.gradle/state", "other/x")) {
            write(name, "");
        }

        Path copyOfHome = BuildCopy.of(BuildCopy.Tool.GRADLE, home.resolve("app"), List.of(), scratch, path -> false)
                .getParent();

        assertThat(Folders.files(copyOfHome))
                .extracting(file -> Folders.shown(file, copyOfHome))
                .containsAll(sources)
                .hasSize(sources.size() + 2);
    }
}
