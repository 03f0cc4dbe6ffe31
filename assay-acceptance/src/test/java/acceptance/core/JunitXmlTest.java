package acceptance.core;

import static org.assertj.core.api.Assertions.assertThat;

import acceptance.doors.Project;
import acceptance.doors.Run;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.transform.stream.StreamSource;
import javax.xml.validation.SchemaFactory;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JunitXmlTest {
    private static final String EACH_VERDICT = """
checks:
  passes: {gate: harness, run: echo ok a}
  fails: {gate: harness, run: 'echo "fail <b> & c"; exit 1'}
  is-void: {gate: harness, run: 'true'}
""";

    @TempDir
    Path temp;

    @Test
    void eachVerdictHasTheElementThatCiServersRead() throws Exception {
        Run run = new Project(temp).run(EACH_VERDICT);
        assertThat(casesOf(run)).containsExactly("3", "1", "1");
        assertThat(read(run, "//testcase[failure]/@name")).isEqualTo("fails");
        assertThat(read(run, "//testcase[error]/@name")).isEqualTo("is-void");
        // GitLab shows an element's text, and not its message.
        assertThat(read(run, "//failure")).contains("<b> & c", "rerun");
    }

    @Test
    void aRunOfNothingHasAnErrorSinceJenkinsPassesOverAnEmptySuite() throws Exception {
        assertThat(casesOf(new Project(temp).run(EACH_VERDICT, "--only", "nothing")))
                .containsExactly("1", "0", "1");
    }

    @Test
    void aMissingShardIsAnErrorInTheMerge() throws Exception {
        Project project = new Project(temp);
        Run shard = project.run(EACH_VERDICT, "--shard", "1/2");
        assertThat(casesOf(project.assay("report", shard.folder().toString()))).containsExactly("3", "1", "1");
    }

    @Test
    void checksOfOneNameStayApartInTheMerge() throws Exception {
        Project project = new Project(temp);
        Path first = project.run(EACH_VERDICT).folder();
        Path second = project.run(EACH_VERDICT).folder();

        assertThat(casesOf(project.assay("report", first.toString(), second.toString())))
                .containsExactly("6", "2", "2");
    }

    /** The counts of cases, failures and errors, once the file is found valid and its totals true. */
    private static List<String> casesOf(Run run) throws Exception {
        SchemaFactory.newDefaultInstance()
                .newSchema(JunitXmlTest.class.getResource("junit.xsd"))
                .newValidator()
                .validate(new StreamSource(file(run)));
        List<String> counts =
                List.of(read(run, "count(//testcase)"), read(run, "count(//failure)"), read(run, "count(//error)"));
        assertThat(List.of(read(run, "//@tests"), read(run, "//@failures"), read(run, "//@errors")))
                .isEqualTo(counts);
        return counts;
    }

    private static String read(Run run, String path) throws Exception {
        return XPathFactory.newDefaultInstance()
                .newXPath()
                .evaluate(
                        path,
                        DocumentBuilderFactory.newDefaultInstance()
                                .newDocumentBuilder()
                                .parse(file(run)));
    }

    private static File file(Run run) {
        return run.folder().resolve("junit.xml").toFile();
    }
}
