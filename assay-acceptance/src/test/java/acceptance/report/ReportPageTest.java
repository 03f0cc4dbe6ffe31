package acceptance.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import acceptance.doors.Project;
import acceptance.doors.Run;
import dev.assay.internal.result.SavedFinding;
import dev.assay.internal.text.Text;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import testkit.SampleChecks;

/** Reads report.html as its readers do, in a browser. It leaves screenshots in {@code target/screenshots}. */
@Tag("slow")
class ReportPageTest {
    private static final Path SCREENSHOTS = Path.of("target", "screenshots");
    private static final String MIXED = """
            services:
              notes: {run: python3 server.py "$MODE", ready: "tcp://127.0.0.1:${PORT}", env: {MODE: "${UNSET:-mistyped}"}, shared: true}
            checks:
              many: {gate: harness, run: "seq 997 | sed 's/.*/fail case-&: wrong/'; exit 1"}
              markup: {gate: harness, run: "echo 'fail x: </script><img id=planted src=x>'; exit 1", gaps: [not on Windows]}
              api: {gate: contract, service: notes, spec: openapi.yaml, url: "http://127.0.0.1:${PORT}", operations: GET /notes, cases: 3}
              parser: {gate: fuzz, class: Target, classpath: Target.java, runs: 1, depth: false}
              latency: {gate: load, service: notes, url: "http://127.0.0.1:${PORT}/notes", rate: 20, duration: 2s, warm-up: 0s, p50: 1ns, p99: 2s}
              silent: {gate: harness, run: "true"}
              nightly: {gate: harness, run: echo ok a, opt-in: true}
            """;

    @TempDir
    static Path temp;

    private static Project project;
    private static Browser browser;
    private static Path single;
    private static Path merged;

    @BeforeAll
    static void runAndMerge() throws Exception {
        Project.needs("python3", "curl");
        project = new Project(SampleChecks.copy(Project.CHECKOUT, "contract", temp.resolve("my project")));
        project.write(
                "Target.java",
                "public class Target { public static void fuzzerTestOneInput(byte[] data) { throw new IllegalStateException(); } }");
        project.write(
                "server.py",
                Files.readString(project.path("server.py"))
                        .replace("        pass\n", "        print(*words, flush=True)\n"));
        project.write("other.yaml", "checks: {many: {gate: harness, run: echo ok from the other run}}");
        project.script(
                "bin/assay",
                "exec " + Project.assayCommand().stream().map(Text::shellWord).collect(Collectors.joining(" "))
                        + " \"$@\"");
        String passing = IntStream.range(0, 43)
                .mapToObj(n -> "  unit." + n + ": {gate: harness, run: echo ok a}\n")
                .collect(Collectors.joining());
        single = project.run(MIXED + passing).folder();
        merged = project.assay(
                        "report",
                        single.toString(),
                        project.assay("run", "other.yaml", "--seed", "7")
                                .folder()
                                .toString())
                .folder();
        browser = new Browser(temp.resolve("profile"));
    }

    @AfterAll
    static void closeBrowser() throws Exception {
        if (browser != null) {
            browser.close();
        }
    }

    @BeforeEach
    void useALaptop() throws Exception {
        browser.resize(1280, 720);
        browser.prefer("light");
    }

    private static void open(Path run, String fragment) throws Exception {
        browser.open(run.resolve("report.html"), fragment);
    }

    /** Copies from the keyboard. */
    private static String copied(Path run, String check, String label) throws Exception {
        open(run, "#check=" + check);
        browser.tabTo("it.textContent === 'Copy' && it.closest('dd').previousSibling.textContent === '" + label + "'");
        browser.type(Browser.ENTER);
        return browser.pasted();
    }

    private static Process shell(String command) throws IOException {
        ProcessBuilder builder = new ProcessBuilder("sh", "-c", command)
                .directory(project.path("").toFile())
                .redirectErrorStream(true);
        builder.environment().merge("PATH", project.path("bin").toString(), (usual, own) -> own + ":" + usual);
        return builder.start();
    }

    private static String outputOf(String command) throws IOException {
        return new String(shell(command).getInputStream().readAllBytes(), UTF_8);
    }

    @ParameterizedTest
    @CsvSource({"laptop, 1280, 720", "phone, 375, 667"})
    void theFirstScreenHasEveryCheckThatNeedsAttentionAndNoFinding(String device, int width, int height)
            throws Exception {
        browser.resize(width, height);
        open(single, "");
        browser.screenshot(SCREENSHOTS.resolve(device + ".png"));

        assertThat(browser.value("document.title")).isEqualTo("Assay: 5 failed, 1 void, 1 not run, 43 passed");
        assertThat(
                        browser.value(
                                "all('.line').filter((line) => line.getBoundingClientRect().bottom <= innerHeight).map((line) => line.children[1].textContent)"))
                .startsWith("many,markup,api,parser,latency,silent,nightly");
        assertThat(browser.value("[all('.finding').length, document.documentElement.scrollWidth <= innerWidth]"))
                .isEqualTo("0,true");
    }

    @Test
    void theRerunCommandAndTheLogsStandAboveAThousandFindings() throws Exception {
        open(single, "#check=many");
        browser.screenshot(SCREENSHOTS.resolve("check.png"));

        assertThat(browser.value("all('main')[0].innerText"))
                .containsSubsequence("assay run --only many", "run.out", "997 new findings", "997 × ");
    }

    @Test
    void survivorsStandBelowTheirLinesInTheSource() throws Exception {
        Project small = new Project(temp.resolve("small"));
        small.write("fee.sh", "# <b>Free from 50 up.</b>\nif [ \"$1\" -ge 50 ]; then\n\techo 0\nfi\n");
        open(
                small.check("gate: mutation\nsources: fee.sh\nrun: test -n \"$(sh fee.sh 80)\"")
                        .folder(),
                "#check=it");
        browser.value("all('.source')[0].scrollIntoView()");
        browser.screenshot(SCREENSHOTS.resolve("source.png"));

        assertThat(browser.value("all('.source')[0].innerText"))
                .containsSubsequence(
                        "<b>Free from 50 up.</b>",
                        "-ge 50",
                        "survivor",
                        "replaced -ge with -gt",
                        "    echo 0",
                        "replaced 0 with 1");
    }

    @Test
    void aLinkOpensAFindingOnALaterPage() throws Exception {
        SavedFinding last = new Run(1, "", single).check("many").findings().get(996);

        open(single, "#check=many&finding=" + last.id());

        assertThat(
                        browser.value(
                                "[document.activeElement.textContent, document.activeElement.parentNode.open, document.activeElement.getBoundingClientRect().top < innerHeight]"))
                .isEqualTo(last.message() + ",true,true");
    }

    @Test
    void backReturnsToTheSameFilterPlaceAndFocus() throws Exception {
        open(single, "");
        browser.tabTo("it.type === 'search'");
        browser.type("harness");
        browser.tabTo("it.textContent.includes('unit.40')");
        String before = browser.value("[location.hash, scrollY, document.activeElement.textContent]");

        browser.type(Browser.ENTER);
        browser.await("document.title.startsWith('PASS unit.40')");
        browser.back();
        browser.await("document.title.startsWith('Assay')");

        assertThat(browser.value("[location.hash, scrollY, document.activeElement.textContent]"))
                .isEqualTo(before)
                .doesNotContain(",0,");
    }

    @ParameterizedTest
    @CsvSource({"response-body, api", "not%20run, nightly", "nothing-like-it, No check matches"})
    void theFilterCoversKindsAndChecksThatDidNotRun(String filter, String expected) throws Exception {
        open(single, "#filter=" + filter);

        assertThat(browser.value("all('.line b, [role=status]').map((found) => found.textContent)"))
                .startsWith(expected)
                .doesNotContain(",");
    }

    @Test
    void aSubjectsTextStaysText() throws Exception {
        open(single, "#check=markup");

        assertThat(browser.value("all('main')[0].innerText"))
                .contains("</script><img id=planted src=x>", "not on Windows");
        assertThat(browser.value("all('img').length")).isEqualTo("0");
    }

    @Test
    void anEmptySelectionSaysWhy() throws Exception {
        open(project.assay("run", "--only", "nothing").folder(), "");

        assertThat(browser.value("all('.notice')[0].textContent")).contains("No check ran", "start with \"nothing\"");
    }

    @Test
    void aBudgetHasTheColourOfItsLineInEitherTheme() throws Exception {
        open(single, "#check=latency");
        String colours =
                "['p50 ms', 'p50 budget ms', 'p99 budget ms'].map((label) => all('.u-series th').findLast((key) => key.textContent === label).firstChild.style.borderColor).join('|')";
        String[] light = browser.value(colours).split("\\|");

        browser.prefer("dark");
        browser.await("!" + colours + ".startsWith('" + light[0] + "')");
        browser.value("all('.uplot').at(-1).scrollIntoView(false)");
        browser.screenshot(SCREENSHOTS.resolve("charts.png"));

        assertThat(light[1]).isEqualTo(light[0]).isNotEqualTo(light[2]);
    }

    @Test
    void aMergedReportKeepsEachRunsLogsAndSeedApart() throws Exception {
        open(merged, "");
        assertThat(browser.value("all('main')[0].innerText")).contains("profile quick, 2 seeds");

        assertThat(linkedLogs("many")).contains("case-997").doesNotContain("other run");
        assertThat(linkedLogs("many%20(2)")).isEqualTo("ok from the other run\n");
        assertThat(linkedLogs("api")).as("the shared service's log").contains("GET /notes");
    }

    private static String linkedLogs(String check) throws Exception {
        open(merged, "#check=" + check);
        StringBuilder logs = new StringBuilder();
        for (String address : browser.value("all('.links a').map((link) => link.href).join(' ')")
                .split(" ")) {
            logs.append(Files.readString(Path.of(URI.create(address))));
        }
        return logs.toString();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void eachKindOfCommandWorksAsCopied(boolean isMerged) throws Exception {
        Path run = isMerged ? merged : single;
        String replay = copied(run, "parser", "replay");

        assertThat(replay).contains(run.getFileName() + "/findings/");
        assertThat(outputOf(replay)).startsWith("FAIL  parser");
        assertThat(outputOf(copied(run, "markup", "rerun"))).startsWith("FAIL  markup");
        String curl = copied(run, "api", "curl");
        Process service = shell(copied(run, "api", "start notes"));
        try {
            Project.await(() -> outputOf(curl).contains("{\"count\": \"two\"}"));
        } finally {
            service.descendants().forEach(ProcessHandle::destroy);
        }
    }

    @Test
    void theKeepCommandWorksAsCopied() throws Exception {
        assertThat(outputOf(copied(single, "parser", "keep"))).startsWith("kept findings/parser/");
    }
}
