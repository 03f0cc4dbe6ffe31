package dev.assay.consumer.internal.maven;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.internal.files.Folders;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalRepositoryTest {
    @TempDir
    Path local;

    @TempDir
    Path scratch;

    private void holds(String folder, String origin) throws IOException {
        Folders.writeAtomically(local.resolve(folder).resolve("x.pom"), "");
        Folders.writeAtomically(
                local.resolve(folder).resolve("_remote.repositories"), "#a note\nx.pom>" + origin + "=\n");
    }

    @Test
    void aUserGetsNeitherTheProjectsOwnGroupNorWhatWasOnlyInstalledHere() throws IOException {
        holds("com/acme/parent/1", "central");
        holds("com/acme/tools/library/1", "central");
        holds("org/other/library/1", "central");
        holds("org/other/library/2", "");
        LocalRepository repository = new LocalRepository(local);
        repository.mirror(scratch, repository.privateVersions(Set.of(Path.of("com/acme"))));
        assertThat(Folders.files(scratch).stream().map(file -> Folders.shown(file.getParent(), scratch)))
                .containsOnly("com/acme/tools/library/1", "org/other/library/1");
    }

    @Test
    void whatIsInstalledInAHiddenFolderNeverReachesTheUsersRepository() throws IOException {
        holds("com/acme/library/1", "");
        Folders.writeAtomically(local.resolve("com/acme/maven-metadata-local.xml"), "old");
        new LocalRepository(local).mirror(scratch, Set.of(Path.of("com/acme/library"), Path.of("com/acme/fresh")));
        for (String file : List.of("library/1/x.pom", "fresh/1/x.pom", "maven-metadata-local.xml")) {
            Folders.writeAtomically(scratch.resolve("com/acme").resolve(file), "new");
        }
        assertThat(Folders.files(local))
                .hasSize(3)
                .allSatisfy(file -> assertThat(file).content().isNotEqualTo("new"));
    }
}
