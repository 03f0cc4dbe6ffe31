package dev.assay.junit.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BuildToolDoorTest {
    @Test
    void aKotlinNameHoldsNoneOfSurefiresSyntax(@TempDir Path root) {
        assertThat(BuildToolDoor.maven(new TestId("", Map.class, "a + b, twice", false), root.resolve("module")))
                .containsExactly("mvn", "test", "-Dtest=Map#a ? b? twice");
    }

    @Test
    void aNameWithACommaOrASpaceStaysOneName() {
        Map<String, String> given = Map.of(
                "assay.only",
                RunProperties.asItem("Sums.a, b") + ", other",
                "assay.set",
                "first:run=a; b;Sums.a, b:cases=3");
        RunProperties properties = new RunProperties(name -> Optional.ofNullable(given.get(name)));

        assertThat(properties.selection().only()).containsExactly("Sums.a, b", "other");
        assertThat(properties.overrides().checks()).containsExactly("first", "Sums.a, b");
    }
}
