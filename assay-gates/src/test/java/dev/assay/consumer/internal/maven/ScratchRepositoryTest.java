package dev.assay.consumer.internal.maven;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.consumer.internal.published.Coordinates;
import dev.assay.internal.files.Folders;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScratchRepositoryTest {
    @TempDir
    Path temp;

    private Path local;
    private ScratchRepository repository;

    @BeforeEach
    void makeRepository() {
        local = temp.resolve("local");
        repository =
                new ScratchRepository(temp.resolve("scratch"), local, temp.resolve("kept"), temp.resolve("extension"));
    }

    private static void holds(Path root, String folder, String origin) throws IOException {
        Folders.writeAtomically(root.resolve(folder).resolve("x.pom"), "");
        Folders.writeAtomically(
                root.resolve(folder).resolve("_remote.repositories"), "#a note\nx.pom>" + origin + "=\n");
    }

    /** Does what one run of Maven would, and gives the folders that the scratch repository then has. */
    private Set<String> afterAskingFor(String... artifacts) throws IOException {
        Properties settings = new Properties();
        settings.load(new StringReader(Files.readString(repository.extension().resolve(RepositoryBorrower.SETTINGS))));
        RepositoryBorrower borrower = new RepositoryBorrower(settings);
        for (String artifact : artifacts) {
            Coordinates id = Coordinates.parse(artifact);
            borrower.borrow(id.group(), id.artifact(), id.version());
        }
        return Folders.files(repository.root()).stream()
                .map(file -> Folders.shown(file.getParent(), repository.root()))
                .collect(Collectors.toSet());
    }

    @Test
    void aBuildGetsACopyOfWhatItAsksForButNotOfWhatItIsToInstall() throws IOException {
        holds(local, "com/acme/core/1", "");
        holds(local, "org/vendored/driver/1", "");
        holds(local, "org/other/library/1", "central");
        holds(local, "org/other/unused/1", "central");
        repository.prepareForBuild(Set.of(Path.of("com/acme/core")));

        assertThat(afterAskingFor("com.acme:core:1", "org.vendored:driver:1", "org.other:library:1"))
                .containsOnly("org/vendored/driver/1", "org/other/library/1");
        Files.writeString(repository.root().resolve("org/other/library/1/x.pom"), "new");
        assertThat(local.resolve("org/other/library/1/x.pom")).isEmptyFile();
    }

    @Test
    void aUserGetsNeitherTheProjectsOwnGroupNorWhatWasOnlyInstalledHere() throws IOException {
        holds(local, "com/acme/parent/1", "central");
        holds(local, "com/acme/tools/library/1", "central");
        holds(local, "org/other/library/1", "central");
        holds(local, "org/other/library/2", "");
        String[] all = {"com.acme:parent:1", "com.acme.tools:library:1", "org.other:library:1", "org.other:library:2"};
        repository.prepareForBuild(Set.of(Path.of("com/acme/core")));
        assertThat(afterAskingFor(all)).hasSize(4);
        holds(repository.root(), "com/acme/core/1", "");

        repository.prepareForUsers(Set.of(Path.of("com/acme")), Set.of(Path.of("com/acme/core/1")));

        assertThat(afterAskingFor(all))
                .containsOnly("com/acme/core/1", "com/acme/tools/library/1", "org/other/library/1");
    }

    @Test
    void aDownloadedReleaseServesTheNextRun() throws IOException {
        holds(repository.root(), "org/other/library/1", "central");
        holds(repository.root(), "org/other/library/2-SNAPSHOT", "central");
        holds(repository.root(), "com/acme/core/1", "");
        repository.keepDownloads();
        Folders.delete(repository.root());
        repository.prepareForBuild(Set.of());

        assertThat(afterAskingFor("org.other:library:1", "org.other:library:2-SNAPSHOT", "com.acme:core:1"))
                .containsOnly("org/other/library/1");
        assertThat(local).doesNotExist();
    }
}
