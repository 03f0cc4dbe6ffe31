package acceptance.core;

import static org.assertj.core.api.Assertions.assertThat;

import acceptance.doors.InProject;
import acceptance.doors.Run;
import dev.assay.internal.result.Result;
import dev.assay.internal.result.Verdict;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class SelectionTest extends InProject {
    private static final String CONFIG = """
            checks:
              net.a: {gate: harness, run: touch a; echo ok $NAME, env: {NAME: quick}, long: {env: {NAME: long}}, expect: [quick]}
              net.b: {gate: harness, run: touch b; echo ok b}
              slow: {gate: harness, run: touch slow; echo ok c, opt-in: true}
            """;

    @Test
    void anOptInCheckIsListedAsNotRun() {
        Run run = project.run(CONFIG);
        assertThat(run.exit()).isZero();
        assertThat(run.report().notRun()).containsExactly("slow");
        assertThat(run.report().seed()).isEqualTo(1);
        assertThat(project.path("slow")).doesNotExist();
        assertThat(project.exactly("list").output().lines())
                .hasSize(3)
                .last()
                .asString()
                .contains("slow", "opt-in");
    }

    @Test
    void onlyDecidesWhatExecutes() {
        assertThat(project.run(CONFIG, "--only", "net.b", "--only", "slow")
                        .report()
                        .checks())
                .extracting(Result::name)
                .containsExactly("net.b", "slow");
        assertThat(project.path("a")).doesNotExist();
    }

    @Test
    void aFilterThatMatchesNothingIsVoidEvenBesideOneThatDoes() {
        Run nothing = project.run(CONFIG, "--only", "nte");
        assertThat(nothing.exit()).isEqualTo(3);
        assertThat(nothing.report().verdict()).isEqualTo(Verdict.VOID);
        assertThat(nothing.folder().resolve("junit.xml")).content().contains("errors=\"1\"");
        assertThat(project.run(CONFIG, "--only", "nte", "--only", "net").exit()).isEqualTo(3);
        assertThat(project.run("# nothing yet").exit()).isEqualTo(3);
    }

    @Test
    void theLongProfileReplacesKeysRunsOptInChecksAndPrintsItsSeed() {
        Run run = project.run(CONFIG, "--profile", "long");
        assertThat(run.report().notRun()).isEmpty();
        assertThat(run.output()).contains("seed " + run.report().seed());
        assertThat(run.check("net.a").summary()).contains("quick is expected but missing");
        assertThat(run.check("net.a").rerun())
                .isEqualTo("assay run --only net.a --profile long --seed "
                        + run.report().seed());
    }

    @Test
    void setWinsOverTheProfile() {
        project.run(CONFIG, "--profile", "long", "--only", "net.a", "--set", "net.a:expect=[long]")
                .passed();
    }

    @Test
    void theOneCheckFormTakesKeysAsFlags() {
        Result result = project.assay(
                        "harness", "--run", "[ -n \"$B\" ] && echo \"fail $A: x\"", "--env", "A=it's", "--env", "B=1")
                .failed();
        assertThat(result.summary()).startsWith("it's failed: x");
        assertThat(result.rerun()).endsWith("--env 'A=it'\\''s' --env B=1");
    }

    @Test
    void aFailureOutranksAVoidInTheExitCode() {
        assertThat(project.run("checks: {a: {gate: harness, run: 'true'}, b: {gate: harness, run: echo fail b}}")
                        .exit())
                .isEqualTo(1);
    }

    @Test
    void aFolderThatIsUsedAgainKeepsNothingOfTheEarlierRun() {
        Path out = project.run(CONFIG).folder();
        project.write("assay.yaml", "checks: {other: {gate: harness, run: echo ok a}}");
        assertThat(new Run(project.exactly("run", "--out", out.toString()).exit(), "", out)
                        .passed()
                        .name())
                .isEqualTo("other");
    }

    @Test
    void aFolderOfTheUsersOwnIsNeverCleared() {
        Path own = project.write("findings/it/precious", "x");
        project.write("assay.yaml", CONFIG);
        assertThat(project.exactly("run", "--out", ".").refused()).contains("Choose another output folder");
        assertThat(own).exists();
    }
}
