package dev.assay.internal.classpath;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SubjectClassesTest {
    @TempDir
    Path temp;

    @ParameterizedTest
    @CsvSource({
        "notes, notes.Notes, main, true",
        "notes, notes.NotesTest$1, test, false",
        "notes, notes.BaseTest, test, false",
        "notes.Fixture, notes.Fixture, test, true",
        "notes.NotesTest$Stack, notes.NotesTest$Stack, test, true",
        "notes.samples, notes.samples.Stack, test, true"
    })
    void aNamedPackageLeavesOutTheTestsThatShareIt(String named, String className, String root, boolean isSubject)
            throws IOException {
        Files.createDirectories(temp.resolve("main/notes"));
        List<Path> tests = List.of(temp.resolve("test"));
        SubjectClasses subject = new SubjectClasses(
                List.of(named), "notes.NotesTest", tests, List.of(tests.get(0), temp.resolve("main")));
        assertThat(subject.rankOf(className, temp.resolve(root)).isPresent()).isEqualTo(isSubject);
    }

    @Test
    void alsoWhenThePackageIsInAJar() throws IOException {
        Path jar = temp.resolve("notes.jar");
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar))) {
            out.putNextEntry(new ZipEntry("notes/"));
        }
        Path tests = temp.resolve("test");
        SubjectClasses subject =
                new SubjectClasses(List.of("notes"), "notes.NotesTest", List.of(tests), List.of(tests, jar));

        assertThat(subject.rankOf("notes.Notes", jar)).isPresent();
        assertThat(subject.rankOf("notes.Oracle", tests)).isEmpty();
    }
}
