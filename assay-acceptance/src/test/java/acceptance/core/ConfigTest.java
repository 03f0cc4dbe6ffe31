package acceptance.core;

import static org.assertj.core.api.Assertions.assertThat;

import acceptance.doors.InProject;
import java.nio.charset.StandardCharsets;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigTest extends InProject {
    private static final String OK = "{gate: harness, run: echo ok a}";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            timout: 5s                | assay.yaml:7: unknown key 'timout'. Did you mean 'timeout'?
            run: echo ok b            | assay.yaml:7: 'run' is repeated; it is already set at assay.yaml:6
            timeout: 5                | assay.yaml:7: expected a duration with its unit
            timeout: 1,5s             | assay.yaml:7: expected a duration with its unit
            timeout: 0s               | assay.yaml:7: the value must be more than zero
            timeout: [5s]             | assay.yaml:7: expected a single value, not a list
            protocol: tpa             | assay.yaml:7: 'tpa' is not known here. Did you mean 'tap'?
            service: api              | assay.yaml:7: unknown service 'api'
            long: {timout: 5s}        | assay.yaml:7: unknown key 'timout'
            after: [rm, "${NO_SUCH}"] | assay.yaml:7: ${NO_SUCH} is not set
            known: {abc: ""}          | assay.yaml:7: the value must be given
            expect: [a                | not valid YAML
            """)
    void aMistakeIsRefusedWithItsLineBeforeAnythingStarts(String line, String message) {
        String config =
                "checks:\n  first:\n    {gate: harness, run: touch ran}\n  second:\n    gate: harness\n    run: echo ok a\n    "
                        + line;
        assertThat(project.run(config).refused()).contains(message);
        assertThat(project.path("ran")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            check: {}                                | unknown key 'check'. Did you mean 'checks'?
            checks: {a: {gate: harnes}}              | unknown gate 'harnes'. Did you mean 'harness'?
            checks: {a: {gaet: harness}}             | unknown key 'gaet'. Did you mean 'gate'?
            checks: {a: {gate: harness}}             | assay.yaml:1: 'run' is missing
            checks: {a: {gate: fuzz}}                | 'class' or 'libfuzzer' is missing
            format: 2                                | reads format 1 only
            services: {a: {run: x, ready: y, needs: [a]}} | services need each other: a, a
            """)
    void aMistakeInTheOutlineIsRefused(String config, String message) {
        assertThat(project.run(config).refused()).contains(message);
    }

    @Test
    void aFilePastTheLimitsIsRefused() {
        assertThat(project.run("#".repeat(5 << 20)).refused()).contains("larger than the limit of 4 MiB");
        assertThat(project.run("checks: " + "[".repeat(100_000)).refused()).contains("deeper than the limit of 32");
        String bomb = IntStream.range(1, 12)
                .mapToObj(n -> "x-" + n + ": &a" + n + " [" + ("*a" + (n - 1) + " , ").repeat(9) + "]\n")
                .collect(Collectors.joining());
        assertThat(project.run("x-0: &a0 [x]\n" + bomb).refused()).contains("more than the limit of 1,000,000 values");
    }

    @Test
    void aFileAsWindowsSavesItInAFolderWithSpacesGivesTheSameResult() {
        project.write("my größe/tests.tap", "\uFEFF1..1\r\nok 1 - größe\r\n");
        project.write(
                "my größe/my checks.yaml",
                "\uFEFFchecks:\r\n\r\n  it:\r\n    gate: Harness\r\n    protocol: TAP\r\n    run: |\r\n      cat tests.tap\r\n    expect: [größe]\r\n    timeout: 1.5 M\r\n");
        project.assay("run", "my größe/my checks.yaml").passed();
    }

    @Test
    void aFileThatIsNotUtf8SaysSo() {
        project.write("assay.yaml", "checks: {}".getBytes(StandardCharsets.UTF_16));
        assertThat(project.assay("run").refused()).contains("assay.yaml: is not UTF-8 text");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            run --onyl a               | unknown flag '--onyl'. Did you mean '--only'?
            run --profile lng          | --profile: 'lng' is not known here. Did you mean 'long'?
            run --seed one             | --seed
            run --set a:timout=1s      | --set a:timout: unknown key 'timout'
            run --set b:timeout=1s     | no check is named 'b'
            run --set timeout          | expected CHECK:KEY=VALUE
            run absent.yaml            | absent.yaml: no such file
            rnu                        | unknown command 'rnu'. Did you mean 'run'?
            harness --protocol tap     | 'run' is missing
            harness --run x --timeout 1 | --timeout: expected a duration
            replay absent              | absent: no such finding
            """)
    void aMistakeInAFlagIsRefused(String arguments, String message) {
        project.write("assay.yaml", "checks: {a: " + OK + "}");
        assertThat(project.assay(arguments.split(" ")).refused()).contains(message);
    }
}
