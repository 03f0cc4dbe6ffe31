package acceptance.property;

import static org.assertj.core.api.Assertions.assertThat;

import acceptance.doors.InProject;
import acceptance.doors.Project;
import acceptance.doors.Run;
import dev.assay.internal.files.Folders;
import dev.assay.internal.result.Result;
import dev.assay.internal.result.SavedFinding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class CommandLineTest extends InProject {
    private static final Path EXAMPLE = Project.CHECKOUT.resolve("examples/property");

    @Test
    void defaultTextFindsTheEscapingBugInCommonsLangAndTheFindingReplays() throws IOException {
        for (String file : List.of("assay.yaml", "EscapeLaws.java")) {
            Files.copy(EXAMPLE.resolve(file), project.path(file));
        }
        Run run = project.assay("run");
        SavedFinding finding = run.failed().findings().get(0);
        assertThat(finding.details().get("value")).isEqualTo("\"\ud800\udc00\"");
        Result replay = project.assay(
                        "replay", run.folder().resolve(finding.input()).toString())
                .failed();
        assertThat(replay.findings().get(0).id()).isEqualTo(finding.id());
    }

    @Test
    void theFixedReleasePassesWithAMutantInTheLibrary() {
        Result result = project.assay(
                        "property",
                        "--class",
                        "EscapeLaws",
                        "--cases",
                        "300",
                        "--classpath",
                        EXAMPLE.resolve("EscapeLaws.java").toString(),
                        "--classpath",
                        "maven:org.apache.commons:commons-lang3:3.4")
                .passed();
        assertThat(result.summary()).matches("300 cases; caught .* in StringEscapeUtils.java:\\d+; proof: subject");
    }

    @Test
    void judgesEachMethodOfAClass() {
        project.write("Laws.java", """
                import dev.assay.gen.Gen;
                import dev.assay.property.Property;
                import example.property.Sums;

                class Laws {
                    static Property empty() {
                        return Property.forAll(Gen.integers(), Sums::magnitude).cases(10);
                    }

                    static Property exits() {
                        return Property.forAll(Gen.integers(), n -> System.exit(4));
                    }
                }
                """);
        String check = "  %s: {gate: property, class: Laws, method: %1$s, classpath: [Laws.java, '%s']}\n";
        Run run = project.run("checks:\n"
                + Stream.of("empty", "exits", "emtpy")
                        .map(method -> check.formatted(method, Project.SUBJECTS))
                        .collect(Collectors.joining()));
        assertThat(run.check("empty").summary()).startsWith("missed");
        assertThat(run.check("empty").measures().get("cases").intValue()).isEqualTo(10);
        assertThat(run.check("exits").findings()).extracting(SavedFinding::kind).containsExactly("exit");
        assertThat(run.check("emtpy").advice().get(0)).contains("empty");
    }

    @Test
    void aCrashOnAnotherThreadFailsAndTheSecretInItIsMasked() throws IOException {
        project.write("Laws.java", """
            import dev.assay.gen.Gen;
            import dev.assay.property.Property;

            class Laws {
                static Property leaks() {
                    return Property.neverThrows(Gen.integers(), n -> {
                        Thread helper = new Thread(() -> {
                            System.out.println(System.getenv("TOKEN"));
                            throw new IllegalStateException("refused " + System.getenv("TOKEN"));
                        });
                        helper.start();
                        helper.join();
                    }).cases(3);
                }
            }
            """);
        Run run = project.check("gate: property\nclass: Laws\nclasspath: Laws.java\nenv: {TOKEN: k7Qz91xWp4Lm2}");
        assertThat(run.failed().findings().get(0).details().get("failure")).contains("IllegalStateException: refused");
        assertThat(run.output()).doesNotContain("k7Qz91xWp4Lm2");
        for (Path file : Folders.files(run.folder())) {
            assertThat(file).content().doesNotContain("k7Qz91xWp4Lm2");
        }
    }
}
