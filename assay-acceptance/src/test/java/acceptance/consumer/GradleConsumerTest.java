package acceptance.consumer;

import static org.assertj.core.api.Assertions.assertThat;

import acceptance.doors.Project;
import acceptance.doors.Run;
import dev.assay.consumer.Consumer;
import dev.assay.internal.result.Result;
import dev.assay.internal.result.SavedFinding;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import testkit.FakeCheck;

/** Each run starts Gradle several times, so one project holds all the defects. */
class GradleConsumerTest {
    @TempDir
    Path temp;

    private Project project;

    @BeforeEach
    void makeProject() {
        project = new Project(temp.resolve("a project"));
    }

    private void module(String name, String build, String body) {
        project.write(name + "/build.gradle", "apply plugin: 'java-library'\n" + build);
        project.write(name + "/src/main/java/" + name + "/Api.java", "package " + name + "; public class Api " + body);
    }

    @Test
    @Tag("slow")
    void whatInitWritesPassesOnABuildThatDeclaresNoPublication() {
        Project.needs("gradle");
        project.write("settings.gradle", "include 'bom'");
        project.write("bom/build.gradle", "plugins { id 'java-platform' }");
        project.write("build.gradle", """
                plugins { id 'java' }
                version = '1.0-SNAPSHOT'
                jar.archiveClassifier = 'plain'
                dependencies { implementation enforcedPlatform(project(':bom')) }
                """);
        project.write("src/main/java/core/Api.java", "package core; public class Api {}");

        project.exactly("init");
        Run run = project.assay("run", "--set", "package.usable:removals=1", "--seed", "1");

        assertThat(run.passed().summary()).startsWith("5 installed files, 2 modules, 1 class; caught the loss of");
        assertThat(run.output()).contains("declares no Maven publication");
        assertThat(project.path("build")).doesNotExist();
        assertThat(project.path(".gradle")).doesNotExist();
    }

    @Test
    @Tag("slow")
    void findsWhatOnlyAUserWouldMeetAndPublishesNowhereElse() throws Exception {
        Project.needs("gradle");
        Path releases = temp.resolve("releases");
        project.write("settings.gradle", "include 'bom', 'core', 'hidden', 'orphan', 'scoped'");
        project.write("gradle.properties", "group=example.assay\nversion=1\norg.gradle.configuration-cache=true");
        project.write("build.gradle", """
                configure(subprojects.findAll { !(it.name in ['bom', 'hidden']) }) {
                    ['java-library', 'maven-publish', 'signing'].each { apply plugin: it }
                    publishing {
                        publications { library(MavenPublication) { from components.java } }
                        repositories { maven { url = '%s' } }
                    }
                    signing { sign publishing.publications.library }
                }
                """.formatted(releases.toUri()));
        project.write("bom/build.gradle", """
                plugins { id 'java-platform'; id 'maven-publish' }
                publishing { publications { bom(MavenPublication) { from components.javaPlatform } } }
                """);
        module(
                "core",
                "dependencies { api platform(project(':bom')) }",
                "{ public static int answer() { return 42; } }");
        module("hidden", "", "{}");
        module("orphan", "dependencies { implementation project(':hidden') }", "{}");
        module(
                "scoped",
                "dependencies { compileOnly project(':core') }",
                "{ int get() { return core.Api.answer(); } }");
        project.write(
                "Wrong.java", "class Wrong { public static void main(String[] a) { assert core.Api.answer() == 1; } }");

        Result result = FakeCheck.run(
                Consumer.gradle(project.path(""))
                        .gradleOptions("--offline", "publish")
                        .samples("core", project.path("Wrong.java")),
                project.path(""));

        assertThat(result.findings().stream().map(SavedFinding::message))
                .satisfiesExactlyInAnyOrder(
                        each -> assertThat(each)
                                .startsWith("users of orphan cannot resolve it: it needs example.assay:hidden:1"),
                        each -> assertThat(each)
                                .isEqualTo("users of scoped do not get core.Api, which scoped.Api needs"),
                        each -> assertThat(each).contains("the sample Wrong.java exited with status 1"));
        assertThat(releases).doesNotExist();
    }

    @Test
    void theWrapperRunsInPlaceOfGradleAndOnlyABuildThatBeganCanFail() {
        project.write("settings.gradle.kts", "");
        project.write("gradlew", "echo 'no distribution' >&2; exit 1");
        String check = """
                checks:
                  library.usable:
                    gate: consumer
                    gradle: .
                """;
        Run unstarted = project.run(check);
        unstarted.voided();
        assertThat(unstarted.output()).contains("Gradle could not publish the project", "no distribution");

        project.script("gradlew", """
                printf 'FAILURE: x\\n\\n* What went wrong:\\nNo jar.\\n\\n* Try:\\n> More\\nBUILD FAILED\\n' >&2; exit 1""");
        assertThat(project.run(check).failed().summary()).endsWith("the build exited with status 1: No jar.");
    }

    @Test
    void voidWithNoBuildFile() {
        assertThat(project.check("gate: consumer\ngradle: .").voided().summary())
                .startsWith("there is no build.gradle");
    }

    @Test
    void initGivesAJazzerTargetTheBuildFileOfItsOwnProject() {
        project.write("settings.gradle.kts", "");
        project.write("core/build.gradle.kts", "");
        project.write("core/src/test/java/Target.java", "class Target { static void fuzzerTestOneInput(byte[] b) {} }");
        project.exactly("init");
        assertThat(project.path("assay.yaml")).content().contains("gradle: .", "\"core/build.gradle.kts\"");
    }
}
