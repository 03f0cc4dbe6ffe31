package acceptance.core;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import acceptance.doors.InProject;
import java.nio.charset.Charset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files and output as other tools write them give the same result, or a message that names the cause. */
class SavedFilesTest extends InProject {

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ok a\n\u001b[1;31mfail\u001b[0m b: no\n",
                "ok a\rfail b: no\r",
                "ok a\n50%\r\u001b[Kfail b: no\n",
                "ok a\nfail\u00a0b: no\n"
            })
    void aFailedLineIsSeenThroughWhatATerminalHides(String output) {
        project.write("said", output.getBytes(UTF_8));
        assertThat(project.check("gate: harness\nrun: cat said; exit 1")
                        .failed()
                        .summary())
                .isEqualTo("b failed: no");
    }

    @Test
    void namesThatLookTheSameMatch() {
        project.write("said", "1..2\n\u001b[32mok\u001b[0m 1 - cafe\u0301 noir\nok 2 - th\u00e9\n");
        project.write("names", "caf\u00e9\u00a0noir\u00a0\r\nthe\u0301\r\n");
        project.check("gate: harness\nprotocol: tap\nrun: cat said\nexpect: names")
                .passed();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "checks:\n  a:\n    gate:\u00a0harness\n    run: echo ok a",
                "checks:\n  a:\n\u00a0\u00a0\u00a0\u00a0gate: harness",
                "checks:\n  a:\n    run:\u00a0echo ok a\n    gate: harness"
            })
    void aNoBreakSpaceInTheOutlineOfYamlIsNamed(String config) {
        assertThat(project.run(config).refused()).contains("assay.yaml:3: a no-break space");
    }

    @Test
    void aNoBreakSpaceInAValueIsKept() {
        assertThat(project.check("gate: harness\nrun: echo ok a\ngaps:\n  - note:\u00a0b")
                        .passed()
                        .gaps())
                .containsExactly("note:\u00a0b");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16", "x-UTF-16LE-BOM", "windows-1252"})
    void anotherEncodingIsNamed(String encoding) {
        project.write("assay.yaml", "# caf\u00e9\nchecks: {}".getBytes(Charset.forName(encoding)));
        assertThat(project.assay("run").refused()).contains("is not UTF-8 text");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            // made by hand | comment
            {"a": NaN}      | 'NaN'
            """)
    void whatJsonForbidsIsNamedWithoutTheParsersSettings(String firstLine, String cause) {
        project.write("api.json", firstLine + "\n{\"openapi\": \"3.1.0\"}");
        assertThat(project.check("gate: contract\nspec: api.json\nurl: http://127.0.0.1:${PORT}")
                        .refused())
                .contains("not valid JSON: line 1", cause)
                .doesNotContain("Feature");
    }
}
