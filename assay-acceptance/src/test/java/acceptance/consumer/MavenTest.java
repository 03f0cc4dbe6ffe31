package acceptance.consumer;

import static org.assertj.core.api.Assertions.assertThat;

import acceptance.doors.Project;
import dev.assay.internal.classpath.ClassPath;
import dev.assay.internal.files.Folders;
import dev.assay.internal.result.Result;
import dev.assay.internal.result.SavedFinding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each run starts Maven several times, so one project holds all the defects. */
@Tag("slow")
class MavenTest {
    private static final String PARENT = """
            <project><modelVersion>4.0.0</modelVersion>
            <groupId>example.assay</groupId><artifactId>parent</artifactId><version>1</version><packaging>pom</packaging>
            <properties><maven.compiler.release>17</maven.compiler.release></properties>
            <modules>%s</modules>
            <build><pluginManagement><plugins>
            <plugin><artifactId>maven-resources-plugin</artifactId><version>3.5.0</version></plugin>
            <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.16.0</version></plugin>
            <plugin><artifactId>maven-surefire-plugin</artifactId><version>3.6.1</version></plugin>
            <plugin><artifactId>maven-jar-plugin</artifactId><version>3.5.1</version></plugin>
            <plugin><artifactId>maven-install-plugin</artifactId><version>3.2.0</version></plugin>
            </plugins></pluginManagement></build></project>
            """;
    private static final Path REPOSITORY = ClassPath.sourceOf(Test.class)
            .orElseThrow()
            .resolve("../".repeat(6))
            .normalize();
    private static final String QUICK_MAVEN = "env: {MAVEN_OPTS: '-XX:TieredStopAtLevel=1 -XX:+UseSerialGC'}\n";
    private static final String UNPUBLISHED = "<properties><maven.deploy.skip>true</maven.deploy.skip></properties>";

    @TempDir
    Path temp;

    private Project project;
    private final List<String> modules = new ArrayList<>();

    /** So that the test with missing artifacts can stay offline, and ask no repository for them. */
    @BeforeAll
    static void fetchPlugins(@TempDir Path empty) throws IOException, InterruptedException {
        Project.needs("mvn");
        Stream<String> goals = Stream.of(
                        "help-plugin:3.5.2", "dependency-plugin:3.11.0", "jar-plugin:3.5.1", "install-plugin:3.2.0")
                .map(plugin -> "org.apache.maven.plugins:maven-" + plugin + ":help");
        // Evaluating also needs the list of plugin prefixes.
        Stream<String> evaluate = Stream.of(
                "mvn",
                "-B",
                "-q",
                "-Dexpression=settings.localRepository",
                "org.apache.maven.plugins:maven-help-plugin:3.5.2:evaluate");
        ProcessBuilder maven = new ProcessBuilder(Stream.concat(evaluate, goals).toList());
        maven.environment().put("MAVEN_OPTS", "-XX:TieredStopAtLevel=1");
        assertThat(maven.directory(empty.toFile())
                        .redirectErrorStream(true)
                        .redirectOutput(empty.resolve("log").toFile())
                        .start()
                        .waitFor())
                .isZero();
    }

    @BeforeEach
    void makeProject() {
        project = new Project(temp.resolve("a project"));
    }

    private void module(String name, String parent, String pom, String body) {
        modules.add("<module>" + name + "</module>");
        project.write("pom.xml", PARENT.formatted(String.join("", modules)));
        project.write(
                name + "/pom.xml", """
                <project><modelVersion>4.0.0</modelVersion>
                <parent><groupId>example.assay</groupId><artifactId>%s</artifactId><version>1</version>
                <relativePath>%s</relativePath></parent>
                <artifactId>%s</artifactId>%s</project>
                """.formatted(parent, parent.equals("parent") ? ".." : "../" + parent, name, pom));
        project.write(name + "/src/main/java/" + name + "/Api.java", "package " + name + "; public class Api " + body);
    }

    private void localRepositoryWith(String artifact, Path pom) throws IOException {
        Path local = temp.resolve("repository");
        Folders.writeAtomically(
                local.resolve("example/assay/" + artifact + "/1/" + artifact + "-1.pom"), Files.readAllBytes(pom));
        for (String group : REPOSITORY.toFile().list()) {
            if (!Files.exists(local.resolve(group))) {
                Files.createSymbolicLink(local.resolve(group), REPOSITORY.resolve(group));
            }
        }
    }

    private static String needs(String artifact, String scope) {
        return "<dependencies><dependency><groupId>example.assay</groupId><artifactId>" + artifact
                + "</artifactId><version>1</version><scope>" + scope + "</scope></dependency></dependencies>";
    }

    @Test
    void aSoundProjectPassesAndLeavesNoTrace() throws IOException {
        module("core", "parent", "", "{ public static int answer() { return 42; } }");
        project.write("core/src/main/java/module-info.java", "module com.acme.core { exports core; }");
        Files.createSymbolicLink(project.path("core"), Files.move(project.path("core"), temp.resolve("core")));
        project.write(
                "samples/Answer.java",
                "class Answer { public static void main(String[] a) { assert core.Api.answer() == 42; } }");
        Result result = project.run("""
                checks:
                  library.usable:
                    gate: consumer
                    maven: .
                    samples: samples/*.java
                    modules:
                      core: {name: com.acme.core, exports: [core]}
                """ + QUICK_MAVEN.indent(4)).passed();
        assertThat(result.summary()).startsWith("3 installed files, 2 modules, 1 class, 1 sample; caught 2 of 2");
        assertThat(project.path("core/target")).doesNotExist();
        assertThat(REPOSITORY.resolve("example/assay")).doesNotExist();
    }

    @Test
    void findsWhatOnlyAUserWouldMeetThoughTheLocalRepositoryHoldsTheMissingParent() throws IOException {
        module("core", "parent", "", "{ public static int answer() { return 42; } }");
        module("hidden", "parent", "<packaging>pom</packaging>" + UNPUBLISHED, "{}");
        module("orphan", "hidden", UNPUBLISHED.replace("true", "false"), "{}");
        module("scoped", "parent", needs("core", "provided"), "{ public int get() { return core.Api.answer(); } }");
        module("bare", "parent", "", "{ static final String TEXT = Api.class.getResource(\"gone.txt\").toString(); }");
        project.write("core/src/main/java/module-info.java", "module com.acme.core { exports core; }");
        localRepositoryWith("parent", project.path("pom.xml"));
        localRepositoryWith("hidden", project.path("hidden/pom.xml"));
        project.write(
                "Wrong.java", "class Wrong { public static void main(String[] a) { assert core.Api.answer() == 1; } }");
        Result result = project.check(QUICK_MAVEN + """
                gate: consumer
                maven: .
                maven-options: [--offline, '-Dmaven.repo.local=../repository']
                modules:
                  core: {name: com.acme.base, exports: [], samples: Wrong.java}
                  bare: com.acme.bare
                  gone: com.acme.gone
                """).failed();
        assertThat(result.findings().stream().map(SavedFinding::message))
                .satisfiesExactlyInAnyOrder(
                        each -> assertThat(each)
                                .startsWith("users of orphan cannot resolve it: it needs example.assay:hidden:pom:1"),
                        each -> assertThat(each)
                                .isEqualTo("users of scoped do not get core.Api, which scoped.Api needs"),
                        each -> assertThat(each)
                                .startsWith("bare.Api of bare does not load: java.lang.NullPointerException"),
                        each -> assertThat(each).startsWith("bare has neither a module-info nor"),
                        each -> assertThat(each).isEqualTo("core is the module com.acme.core, not com.acme.base"),
                        each -> assertThat(each).startsWith("core exports core, which"),
                        each -> assertThat(each)
                                .contains("the sample Wrong.java exited with status 1", "AssertionError"),
                        each -> assertThat(each).startsWith("no jar named gone is published"));
    }

    @Test
    void voidWithNoPom() {
        assertThat(project.check("gate: consumer\nmaven: .").voided().summary()).startsWith("there is no pom.xml");
    }
}
