package acceptance.core;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import acceptance.doors.InProject;
import acceptance.doors.Project;
import acceptance.doors.Run;
import dev.assay.internal.files.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import testkit.DisturbedRun;

/** Nothing that happens to a run's folder hides a failure, and a run touches nothing but its own. */
class SafetyTest extends InProject {
    private static final String FAILING = "checks:\n  bad: {gate: harness, run: echo fail a; exit 1}\n";

    @Test
    void aCheckThatCleansTheProjectErasesNoFailure() throws IOException {
        project.write("assay.yaml", FAILING + "  clean: {gate: harness, before: rm -rf target, run: echo ok a}");

        Run run = project.exactly("run", "--out", "target/run");

        assertThat(run.exit()).as(run.output()).isEqualTo(1);
        assertThat(project.path("target/run/junit.xml")).content().contains("failures=\"1\"");
        assertThat(project.path("target/run/logs/bad/run.out")).hasContent("fail a");
    }

    @Test
    void aWriteThatFailsIsNamedAfterTheVerdicts() {
        project.write(
                "assay.yaml",
                "checks:\n  it: {gate: harness, run: 'rm -f out/junit.xml; mkdir -p out/junit.xml/x; echo ok a'}");

        Run run = project.exactly("run", "--out", "out");

        assertThat(run.exit()).isEqualTo(3);
        assertThat(run.output())
                .containsSubsequence("PASS", "1 passed", "assay: out/junit.xml could not be written: ")
                .doesNotContain("java.");
    }

    @Test
    void aProjectWithNoRoomForTargetStillRuns() {
        project.write("target", "a file, so that nothing can be written below it");

        project.run("checks: {it: {gate: harness, run: echo ok a}}").passed();
    }

    @Test
    void theRunFolderMayNotHoldTrackedInputs() {
        project.write("assay.yaml", "checks: {it: {gate: fuzz, class: Target, classpath: .}}");

        assertThat(project.exactly("run", "--out", ".").refused())
                .contains("findings/it, which holds the findings of it");
    }

    @Test
    void aSecretOnTheCommandLineIsInNoFile() throws IOException {
        Run run = project.assay(
                "harness",
                "--run",
                "echo fail a: $DB_PASSWORD | tee /dev/stderr; exit 1",
                "--env",
                "DB_PASSWORD=hunter2");

        assertThat(run.failed().summary()).endsWith("***");
        assertThat(run.output()).doesNotContain("hunter2");
        assertThat(Folders.files(temp))
                .allSatisfy(file -> assertThat(file).content(UTF_8).doesNotContain("hunter2"));
    }

    @Test
    void aFolderOfTheFirstReleaseOpensAndIsReplaced() {
        project.write("old/run.json", """
                {"format":1,"owner":"1","seed":1,"profile":"quick","started":"2026-12-01T00:00:00Z",
                 "invocation":{"directory":"/elsewhere","file":"assay.yaml","name":"","overrides":[]}}""");
        project.write("old/checks/bad.json", """
                {"format":1,"order":1,"name":"bad","result":{"name":"bad","gate":"harness","verdict":"fail",
                 "summary":"a failed","seconds":0.1,"measures":{},"controls":[],"advice":[],"notes":[],"gaps":[],
                 "findings":[{"id":"1f0c","kind":"failed","message":"a failed","details":{},"rerun":"assay run"}],
                 "exhibits":[],"logs":"logs/bad","rerun":"assay run"}}""");
        project.write("old/logs/bad/run.out", "fail a");
        project.write("assay.yaml", "checks: {it: {gate: harness, run: echo ok a}}");

        assertThat(project.assay("report", "old").failed().findings()).hasSize(1);
        assertThat(project.exactly("run", "--out", "old").exit()).isZero();
        assertThat(project.path("old/logs/bad")).doesNotExist();
    }

    @Test
    @Tag("slow")
    void keepWritesToTheCheckoutThatItRunsIn() {
        Project other = new Project(temp.resolve("other"));
        Project here = new Project(temp.resolve("here"));
        for (Project checkout : List.of(other, here)) {
            checkout.write(
                    "Target.java",
                    "public class Target { public static void fuzzerTestOneInput(byte[] data) { throw new IllegalStateException(); } }");
            checkout.write(
                    "assay.yaml",
                    "checks: {it: {gate: fuzz, class: Target, classpath: Target.java, runs: 1, depth: false}}");
        }
        Run failed = other.assay("run");

        assertThat(here.exactly("keep", "it", "--from", failed.folder().toString())
                        .output())
                .startsWith("kept findings/it/");
        assertThat(other.path("findings")).doesNotExist();
    }

    @Test
    @Tag("slow")
    void theNextRunClearsWhatAKilledOneLeft() throws Exception {
        Project.needs("setsid");
        project.write(
                "assay.yaml",
                "checks: {it: {gate: harness, run: 'echo $OUT > scratch; setsid sh -c \"echo \\$\\$ > pid; exec sleep 600\" & sleep 600'}}");
        Process killed = project.spawn("run", "--out", "out");
        Project.await(() -> project.path("pid").toFile().length() > 0);
        ProcessHandle daemon = ProcessHandle.of(
                        Long.parseLong(Files.readString(project.path("pid")).strip()))
                .orElseThrow();
        killed.destroyForcibly().waitFor();

        project.check("gate: harness\nrun: echo ok a").passed();

        Project.await(() -> daemon.info().command().isEmpty());
        Path scratch = Path.of(Files.readString(project.path("scratch")).strip());
        Project.await(() -> !Files.exists(scratch));
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6})
    @Tag("slow")
    void noDisturbanceHidesAFailureChangesAUsersFileOrLeaksASecret(long seed) throws Exception {
        assertThat(new DisturbedRun(Project.assayCommand(), temp, seed).run().violations())
                .isEmpty();
    }
}
