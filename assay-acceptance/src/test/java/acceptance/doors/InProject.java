package acceptance.doors;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a new folder as its project. */
public abstract class InProject {
    @TempDir
    protected Path temp;

    protected Project project;

    @BeforeEach
    final void makeProject() {
        project = new Project(temp);
    }
}
