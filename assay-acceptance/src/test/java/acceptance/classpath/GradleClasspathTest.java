package acceptance.classpath;

import static org.assertj.core.api.Assertions.assertThat;

import acceptance.doors.Project;
import acceptance.doors.Run;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class GradleClasspathTest {
    @TempDir
    Path temp;

    @Test
    void aBuildFileStandsForWhatItsTestsSeeOrForWhatItShips() {
        Project.needs("gradle");
        Project project = new Project(temp.resolve("my project"));
        project.write("settings.gradle", "include 'app', 'old'");
        project.write("old/build.gradle", "plugins { id 'java' }");
        project.write("app/build.gradle", "plugins { id 'java' }\ndependencies { testRuntimeOnly project(':old') }");
        project.write("old/src/main/java/Codec.java", "class Codec {}");
        project.write("app/src/main/java/Codec.java", "class Codec { int size; }");

        Run run = project.check("gate: classpath\nclasspath: app/build.gradle");

        assertThat(run.failed().summary())
                .contains("Codec differs between app/build/classes/java/main, which wins, and old/build/libs/old.jar");
        assertThat(run.output()).contains("old.jar has test scope");
    }
}
