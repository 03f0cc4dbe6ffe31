package dev.assay.internal.guard;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WrittenFilesTest {
    @Test
    void restoresWhatAMutantChangedButNoLogAndNothingThatIsGone(@TempDir Path temp) throws IOException {
        Path page = Files.writeString(temp.resolve("page"), "right");
        Path log = Files.writeString(temp.resolve("log"), "one");
        Path scratch = Files.writeString(temp.resolve("scratch"), "brief");
        UnmutatedEffects effects = new UnmutatedEffects(Set.of(page, log, scratch), Set.of(), null);
        WrittenFiles written = new WrittenFiles();
        written.keep(effects);

        Files.writeString(log, "one two");
        Files.delete(scratch);
        assertThat(written.anyChanged()).isFalse();

        Files.writeString(page, "wrong");
        written.keep(effects);
        written.restore();

        assertThat(page).hasContent("right");
        assertThat(log).hasContent("one two");
        assertThat(scratch).doesNotExist();
    }
}
