package acceptance.crosscheck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import acceptance.doors.InProject;
import acceptance.doors.Jupiter;
import acceptance.doors.Project;
import acceptance.doors.Run;
import dev.assay.Command;
import dev.assay.crosscheck.Crosscheck;
import dev.assay.internal.files.TreeCopy;
import dev.assay.internal.platform.Platform;
import dev.assay.internal.result.ControlResult;
import dev.assay.internal.result.Result;
import dev.assay.internal.result.Verdict;
import dev.assay.junit.Assay;
import dev.assay.junit.AssayTest;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CrosscheckTest extends InProject {

    private Run compare(String reading, String reference, String keys) {
        project.write("reading.json", reading);
        project.write("reference.json", reference);
        return project.check("gate: crosscheck\nreading: cat reading.json\nreference: cat reference.json\n" + keys);
    }

    @Test
    void passesAfterZeroingEachFieldAndSwappingEachPair() {
        Result result = compare(
                        "\uFEFF{\"free\": 104857600, \"page\": 4096, \"host\": \"a\", \"up\": 3}\r\n",
                        "{\"free\": 105000000, \"page\": 4096.0, \"host\": \"a\", \"users\": 1}",
                        "fields: {free: {tolerance: 8MiB}, page: exact, host: Exact}")
                .passed();
        assertThat(result.controls()).hasSize(6).allMatch(ControlResult::caught);
        assertThat(result.notes()).containsExactly("no rule, so not compared: up, users");
    }

    @Test
    void namesTwoSwappedFieldsThoughTheirTotalIsRight() {
        Result result = compare(
                        "{\"user\": 30, \"idle\": 700, \"total\": 730}",
                        "{\"user\": 700, \"idle\": 30, \"total\": 730}",
                        "fields: {'*': exact}")
                .failed();
        assertThat(result.summary())
                .isEqualTo("user is 30, but the reference has 700; it looks swapped with idle, and 1 more");
    }

    @Test
    void aBracketHoldsACounterBetweenTheReadsBeforeAndAfter() {
        project.script("ticks", "echo x >> log; echo \"{\\\"ticks\\\": $(($(wc -l < log) + ${1:-0} + 100))}\"");
        String check = "gate: crosscheck\nreference: ./ticks 0\nfields: {ticks: bracket}\nreading: ./ticks";
        project.check(check).passed();
        assertThat(project.check(check + " 2").failed().summary())
                .isEqualTo("ticks is 107, but the reference has 104 then 106");
    }

    @ParameterizedTest
    @ValueSource(strings = {"cat a.json", "[cat, a.json]", "cat  \"./a.json\""})
    void voidWhenTheReferenceIsTheReadingHoweverItIsWritten(String reference) {
        project.write("a.json", "{\"a\": 1}");

        assertThat(project.check("gate: crosscheck\nfields: {a: exact}\nreading: cat a.json\nreference: " + reference)
                        .voided()
                        .summary())
                .isEqualTo("the reference is the reading itself");
    }

    @Test
    void aParseErrorQuotesNoPartOfASecret() {
        Result result = compare(
                        "{\"a\": zq9Xw7Kp-2Lm4}", "{\"a\": 1}", "fields: {a: exact}\nenv: {API_TOKEN: zq9Xw7Kp-2Lm4}")
                .failed();
        assertThat(result.toString()).contains("did not print one JSON object").doesNotContain("zq9X");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"a": 1}         | oops     | {a: exact} | VOID | the reference did not print one JSON object
            ''               | {"a": 1} | {a: exact} | VOID | the reading printed nothing
            {"a": 1} {}      | {"a": 1} | {a: exact} | FAIL | the reading did not print one JSON object
            {"a": 2, "a": 1} | {"a": 1} | {a: exact} | FAIL | Duplicate key
            """)
    void nothingComparedNeverPasses(String reading, String reference, String fields, Verdict verdict, String summary) {
        Result result = compare(reading, reference, "fields: " + fields).check("it");
        assertThat(result.summary()).contains(summary);
        assertThat(result.verdict()).isEqualTo(verdict);
    }

    @Test
    void aReadingThatCrashesFailsThoughItPrintedTheRightFigures() {
        project.assay(
                        "crosscheck",
                        "--reading",
                        "echo '{\"a\": 1}'; exit 1",
                        "--reference",
                        "echo '{\"a\": 1}'",
                        "--fields",
                        "a=exact")
                .failed();
    }

    @Test
    void aMistypedRuleIsRefused() {
        assertThat(compare("", "", "fields: {a: exat}").refused()).contains("assay.yaml:6", "Did you mean 'exact'?");
        assertThat(compare("", "", "fields: {a: {tolerance: -1}}").refused()).contains("zero or more");
    }

    @Test
    @Tag("slow")
    void oshiAgreesWithProcAndFailsWhenTwoFiguresAreSwapped() throws IOException {
        assumeTrue(Platform.isLinux(), "it reads /proc");
        Project.needs("mvn");
        TreeCopy.copy(Project.CHECKOUT.resolve("examples/crosscheck"), temp, path -> path.endsWith("target"));
        // Other work on the machine moves the available memory.
        String fields =
                "oshi.memory:fields={total: exact, page_size: exact, commit_limit: exact, available: {bracket: 50%}}";
        project.assay("run", "--set", fields).passed();

        project.write(
                "Memory.java",
                Files.readString(project.path("Memory.java"))
                        .replace("memory.getTotal()", "TOTAL")
                        .replace("memory.getVirtualMemory().getVirtualMax()", "memory.getTotal()")
                        .replace("TOTAL", "memory.getVirtualMemory().getVirtualMax()"));
        assertThat(project.assay("run", "--set", fields, "--set", "oshi.memory:before=true")
                        .failed()
                        .summary())
                .contains("total is ", "it looks swapped with commit_limit");
    }

    static class UserTests {
        private record Disk(long total, long usable) {}

        @AssayTest
        void theFileStoreAgreesWithTheFile(Assay assay) throws IOException {
            var store = Files.getFileStore(Path.of("."));
            var file = new File(".");
            assay.check(Crosscheck.of(
                            () -> new Disk(store.getTotalSpace(), store.getUsableSpace()),
                            () -> Map.of("total", file.getTotalSpace(), "usable", file.getUsableSpace()))
                    .exact("total")
                    .bracket("usable", "5%")
                    .gaps("on an empty disk, usable is too near the total"));
        }

        @AssayTest
        void swapped(Assay assay) {
            assay.check(Crosscheck.of(() -> new Disk(1, 2), Command.shell("echo '{\"total\": 2, \"usable\": 1}'"))
                    .exact("total", "usable"));
        }

        @AssayTest
        void loose(Assay assay) {
            assay.check(Crosscheck.of(() -> Map.of("up", Duration.ofMillis(1500)), () -> Map.of("up", 1.5f))
                    .tolerance("up", 2));
        }
    }

    @Test
    void inJUnitRecordsAndMapsAreCompared() {
        Jupiter.method(temp, UserTests.class, "theFileStoreAgreesWithTheFile").passed();
        assertThat(Jupiter.method(temp, UserTests.class, "swapped").failed().summary())
                .contains("swapped with usable");
        assertThat(Jupiter.method(temp, UserTests.class, "loose")
                        .voided()
                        .advice()
                        .get(0))
                .startsWith("It is 1.5, and a tolerance of 2 is wider than that.");
    }
}
