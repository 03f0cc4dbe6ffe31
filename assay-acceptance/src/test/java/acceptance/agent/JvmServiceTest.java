package acceptance.agent;

import static org.assertj.core.api.Assertions.assertThat;

import acceptance.doors.InProject;
import acceptance.doors.Project;
import acceptance.doors.Run;
import dev.assay.internal.files.Folders;
import dev.assay.internal.keys.ProofLevel;
import dev.assay.internal.result.ControlResult;
import dev.assay.internal.result.Result;
import dev.assay.internal.result.SavedFinding;
import dev.assay.internal.result.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class JvmServiceTest extends InProject {
    private static final String PLAIN =
            "[" + Project.JAVA + ", -XX:TieredStopAtLevel=1, -cp, " + Project.SUBJECTS + ", example.agent.StockServer]";

    /** Each check is written as the keys of a flow mapping. It gets the service, and the path as its URL. */
    private Run run(String serviceKeys, String... checks) {
        return project.run("services:\n  api:\n    ready: tcp://127.0.0.1:${PORT}\n" + serviceKeys.indent(4)
                + "checks:\n" + String.join("\n", checks).indent(2));
    }

    private static String check(String name, String gate, String path, String keys) {
        return name + ": {gate: " + gate + ", service: api, url: 'http://127.0.0.1:${PORT}" + path + "', " + keys + "}";
    }

    private static String load(String name, String path, String keys) {
        return check(name, "load", path, "connections: 1, duration: 300ms, warm-up: 100ms" + keys);
    }

    private static String service(String more) {
        return "run: " + PLAIN + "\nsubject: example.agent.stock\n" + more;
    }

    private static Stream<String> faultsInTheSubject(Result result) {
        return result.controls().stream()
                .filter(control -> control.level() == ProofLevel.SUBJECT)
                .map(ControlResult::fault);
    }

    private static List<List<Object>> rows(Result result, String title) {
        return result.exhibits().stream()
                .filter(exhibit -> exhibit.title().equals(title))
                .findFirst()
                .orElseThrow()
                .rows();
    }

    private void writeFatJar(String name) throws IOException {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().put(Attributes.Name.MAIN_CLASS, "example.agent.FatJarLauncher");
        try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(project.path(name)), manifest)) {
            for (Path file : Folders.files(Project.SUBJECTS.resolve("example/agent"))) {
                String path = Folders.shown(file, Project.SUBJECTS);
                jar.putNextEntry(new JarEntry(path.contains("FatJarLauncher") ? path : "BOOT-INF/classes/" + path));
                Files.copy(file, jar);
            }
        }
    }

    @Test
    void loadPlantsADelayAndAThrowInAFatJarBehindAWrapperScript() throws IOException {
        writeFatJar("my stock.jar");
        project.script(
                "start",
                "test \"${JAVA_TOOL_OPTIONS%% *}\" = -Dmine=1 || exit 1\n" + Project.JAVA + " -version\n" + Project.JAVA
                        + " -XX:TieredStopAtLevel=1 -jar 'my stock.jar'");
        Result result = run(
                        "run: ./start\nenv: {JAVA_TOOL_OPTIONS: -Dmine=1}\nsubject: example.agent.stock\ndisposable: true",
                        load("it", "/item", ", p50: 900ms"))
                .passed();
        assertThat(faultsInTheSubject(result))
                .contains("a delay of 990 ms in Stock.item, for p50", "a throw in Stock.item");
        assertThat(result.summary()).endsWith("proof: subject");
        // Of 17 lines, the start-up ran three and the requests two.
        assertThat(result.measures().get("line_coverage").doubleValue()).isEqualTo(5.0 / 17);
        assertThat(rows(result, "Line coverage by class"))
                .extracting(row -> row.get(0) + " " + row.get(3))
                .contains("example.agent.stock.Audit 0%");
        assertThat(rows(result, "Methods never reached"))
                .extracting(row -> row.get(1))
                .contains("Audit.total(Stock)", "Stock.report(String)")
                .doesNotContain("Stock.item(int)", "new Stock()");
    }

    @Test
    void onlyACheckThatNoticesTheSubjectPasses() {
        Run run = run(
                service("shared: true"),
                load("careful", "/item", ""),
                load("outside", "/health", ""),
                check("idle", "soak", "/health", "cycles: 200, max-growth: 1GiB"),
                load("forgiving", "/forgiving", ", disposable: true"));
        assertThat(run.check("careful").summary())
                .endsWith("proof: subject (no throw was planted, since 'disposable' is not set)");
        assertThat(run.check("outside").summary()).startsWith("the check runs no method of the 'subject'");
        assertThat(run.check("idle").summary()).startsWith("the check runs no method of the 'subject'");
        assertThat(run.check("forgiving").summary()).startsWith("missed a throw in Stock.item");
        assertThat(run.report().checks())
                .filteredOn(result -> result.verdict() == Verdict.VOID)
                .hasSize(3);
    }

    @Test
    void theDelayForOneRequestsBudgetGoesWhereThatRequestRuns() {
        Result result = run(
                        "run: " + PLAIN + "\nsubject: [example.agent.stock, example.agent.stok]",
                        load(
                                        "mix",
                                        "",
                                        ", requests: {often: {path: /health, weight: 9}, rare: {path: /item, p50: 900ms}}")
                                .replace("300ms", "1s"))
                .passed();
        assertThat(faultsInTheSubject(result)).contains("a delay of 990 ms in Stock.item, for rare.p50");
        assertThat(result.notes())
                .anyMatch(note -> note.startsWith("'example.agent.stok' in the 'subject' matches no"));
    }

    @Test
    void voidWhenTheSubjectMatchesNoClass() {
        assertThat(run("run: " + PLAIN + "\nsubject: com.acme", load("it", "/item", ""))
                        .voided()
                        .summary())
                .isEqualTo("the 'subject' com.acme matches no loaded class");
    }

    private void writeSpec(String name, String count, String... paths) {
        String operation = """
                get:
                  parameters: [{name: kind, in: query, schema: {type: string}}]
                  responses:
                    '200':
                      description: A count.
                      content: {application/json: {schema: %s}}
                """.formatted(count);
        project.write(
                name,
                "openapi: 3.1.0\ninfo: {title: Stock, version: '1'}\npaths:\n"
                        + Stream.of(paths)
                                .map(path -> "  " + path + ":\n" + operation.indent(4))
                                .collect(Collectors.joining()));
    }

    private static String contract(String name, String spec, String keys) {
        return check(name, "contract", "", "spec: " + spec + ", ignore: [unsupported-method], cases: 150" + keys);
    }

    @Test
    void contractCatchesAMutantUnlessItsSpecIsLoose() {
        writeSpec("tight.yaml", "{type: object, properties: {count: {type: integer, minimum: 0}}}", "/item");
        writeSpec("loose.yaml", "{type: object}", "/item");
        Run run = run(
                service("shared: true\nbefore: echo >> starts"),
                contract("careful", "tight.yaml", ""),
                contract("tight", "tight.yaml", ", disposable: true"),
                contract("loose", "loose.yaml", ", disposable: true"));
        assertThat(run.check("careful").summary())
                .endsWith("proof: instrument (no mutant was planted, since 'disposable' is not set)");
        assertThat(faultsInTheSubject(run.check("tight")))
                .singleElement()
                .asString()
                .contains("in Stock.java:");
        assertThat(run.check("loose").summary())
                .contains("proof: instrument (the spec is so loose that it catches no mutant");
        assertThat(run.check("loose").notes())
                .anyMatch(note -> note.startsWith("survivors") && note.contains("GET /item answered {\"count\": -22}"));
        assertThat(project.path("starts")).hasSize(2);
    }

    @Test
    void contractIsGuidedByCoverageAndGroupsErrorsByCause() {
        writeSpec("report.yaml", "{type: object}", "/report");
        writeSpec("broken.yaml", "{type: object}", "/share", "/split", "/first");
        Run run = run(
                service("shared: true"),
                contract("guided", "report.yaml", ", min-coverage: 60%"),
                contract("blind", "report.yaml", ", min-coverage: 60%, guided: false"),
                contract("broken", "broken.yaml", ""));
        assertThat(run.check("guided").verdict()).as(run.output()).isEqualTo(Verdict.PASS);
        assertThat(rows(run.check("guided"), "Lines that each operation added"))
                .singleElement()
                .satisfies(row -> assertThat(row).first().isEqualTo("GET /report"));
        assertThat(run.check("blind").summary()).matches("it reached \\d+ of the subject's \\d+ lines, short of 60%");
        assertThat(run.check("broken").findings())
                .extracting(finding -> finding.message().replaceAll(":\\d+", ""))
                .containsExactlyInAnyOrder(
                        "GET /share answered 500, after ArithmeticException at Stock.java (in 2 operations)",
                        "GET /first answered 500, after ArrayIndexOutOfBoundsException at Stock.java");
        assertThat(run.check("broken").findings())
                .extracting(finding -> finding.details().get("exception"))
                .anyMatch(text -> text.startsWith(
                        "java.lang.ArithmeticException: / by zero\n  at example.agent.stock.Stock.share("));
    }

    @Test
    void aContractThatRunsNothingOfTheSubjectIsVoid() {
        writeSpec("item.yaml", "{type: object}", "/item");
        writeSpec("health.yaml", "{type: object}", "/health");
        Run run = run(
                "run: " + PLAIN + "\nsubject: example.agent.stock.Stock$Item\nshared: true",
                contract("inside", "item.yaml", ", guided: false"),
                contract("outside", "health.yaml", ", guided: false"));
        assertThat(run.check("inside").verdict()).as(run.output()).isEqualTo(Verdict.PASS);
        assertThat(run.check("outside").summary()).startsWith("the check runs no method of the 'subject'");
    }

    @Test
    void voidWhenTheServiceIsNoJvm() {
        Project.needs("python3");
        assertThat(run("run: python3 -m http.server -b 127.0.0.1 $PORT\nsubject: com.acme", load("it", "/", ""))
                        .voided()
                        .summary())
                .contains("names a 'subject', but it is no JVM");
    }

    @Test
    void soakPlantsItsLeakInTheSubjectAndSeesDirectBuffers() {
        Run run = run(
                service("shared: true"),
                check("sound", "soak", "/item", "cycles: 200, max-growth: 1GiB"),
                check("leaky", "soak", "/reserve", "cycles: 60, overtime: 0s, max-growth: 1GiB"));
        assertThat(run.check("sound").proof()).as(run.output()).isEqualTo(ProofLevel.SUBJECT);
        assertThat(faultsInTheSubject(run.check("sound")))
                .singleElement()
                .asString()
                .endsWith(", in Stock.item");
        assertThat(run.check("sound").measures()).containsKey("line_coverage");
        assertThat(run.check("leaky").findings()).extracting(SavedFinding::kind).contains("direct-memory");
    }
}
