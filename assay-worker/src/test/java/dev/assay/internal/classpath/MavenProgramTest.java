package dev.assay.internal.classpath;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MavenProgramTest {
    @Test
    void theWrapperServesWhereNoMavenIsInstalled(@TempDir Path project) throws IOException {
        Path wrapper = Files.writeString(project.resolve("mvnw"), "");
        Path module = Files.createDirectory(project.resolve("module"));
        Path programs = Files.createDirectory(project.resolve("bin"));
        assertThat(MavenProgram.in(module, programs.toString()).words()).startsWith("sh", wrapper.toString());

        assertThat(Files.writeString(programs.resolve("mvn"), "").toFile().setExecutable(true))
                .isTrue();
        assertThat(MavenProgram.in(module, programs.toString()).words()).startsWith("mvn");
    }
}
