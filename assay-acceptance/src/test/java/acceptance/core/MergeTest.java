package acceptance.core;

import static org.assertj.core.api.Assertions.assertThat;

import acceptance.doors.InProject;
import acceptance.doors.Run;
import dev.assay.internal.report.GitHubOutput;
import dev.assay.internal.result.Report;
import dev.assay.internal.result.Result;
import org.junit.jupiter.api.Test;

class MergeTest extends InProject {
    private static final String THREE = """
checks:
  c: {gate: harness, run: echo ok a}
  a: {gate: harness, run: echo ok a}
  b: {gate: harness, run: 'echo "fail <b>: 100% | wrong"; exit 1'}
  later: {gate: harness, run: echo ok a, opt-in: true}
""";

    private String shard(String config, String which) {
        return project.run(config, "--shard", which).folder().toString();
    }

    @Test
    void shardsRunEachCheckOnceAndMergeInAnyOrderThoughOneIsRepeated() {
        String first = shard(THREE, "1/2");
        String second = shard(THREE, "2/2");
        Run merged = project.assay("report", second, first, shard(THREE, "2/2"));
        assertThat(merged.exit()).isEqualTo(1);
        assertThat(merged.report().checks()).extracting(Result::name).containsExactly("c", "a", "b");
        assertThat(merged.report().notRun()).containsExactly("later");
        assertThat(project.assay("report", first, second).report().checks())
                .extracting(Result::name)
                .containsExactly("c", "a", "b");
    }

    @Test
    void anEmptyShardPassesAndAMissingOneIsVoid() {
        assertThat(project.run(THREE, "--shard", "4/4").exit()).isZero();
        Run merged = project.assay("report", shard(THREE, "1/2"));
        assertThat(merged.exit()).isEqualTo(3);
        assertThat(merged.check("shard 2/2").summary()).isEqualTo("it never reported");
    }

    @Test
    void refusesWhatIsNotOneWhole() {
        assertThat(project.assay("report", shard(THREE, "1/2"), shard(THREE.replace("ok a", "ok b"), "2/2"))
                        .refused())
                .contains("has another config");
        assertThat(project.assay("report", "nowhere").refused()).contains("nowhere: is not a run folder");
        assertThat(project.run(THREE, "--shard", "0/2").refused()).contains("--shard: a shard is I/N");
    }

    @Test
    void jobsRunSideBySide() {
        assertThat(project.run("""
checks:
  a: {gate: harness, run: 'touch a; until [ -e b ]; do sleep 0.1; done; echo ok a'}
  b: {gate: harness, run: 'touch b; until [ -e a ]; do sleep 0.1; done; echo ok b'}
""", "--jobs", "2").exit()).isZero();
    }

    @Test
    void forGitHubASubjectsTextStaysText() {
        Report report = project.run(THREE).report();
        assertThat(GitHubOutput.annotations(report))
                .singleElement()
                .asString()
                .startsWith("::error title=FAIL b::")
                .contains("100%25", "%0A")
                .doesNotContain("\n");
        assertThat(GitHubOutput.summary(report).lines().skip(4).findFirst().orElseThrow())
                .startsWith("| FAIL | b | ")
                .contains("\\<b\\>", "\\|");
    }

    @Test
    void evidenceNamesWhatIsStaleWhatNeverRanAndWhatIsOpen() {
        project.run(THREE);
        Run evidence = project.exactly("evidence");
        assertThat(evidence.exit()).isEqualTo(3);
        assertThat(evidence.output()).contains("PASS  a ", "FAIL  b ", "open ", "NEVER later", "3 of 4 checks ran");
        project.run(THREE, "--only", "later");
        assertThat(project.exactly("evidence", "--max-age", "1d").exit()).isZero();
        assertThat(project.exactly("evidence", "--max-age", "0s").output()).contains("STALE a");
        assertThat(project.exactly("evidence", "--profile", "long").output()).contains("0 of 4 checks ran");
    }
}
