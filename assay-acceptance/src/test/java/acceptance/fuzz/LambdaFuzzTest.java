package acceptance.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import acceptance.doors.Jupiter;
import dev.assay.Command;
import dev.assay.experiment.Fault;
import dev.assay.fuzz.Fuzz;
import dev.assay.fuzz.Stages;
import dev.assay.harness.Harness;
import dev.assay.internal.result.Result;
import dev.assay.internal.result.SavedFinding;
import dev.assay.junit.Assay;
import dev.assay.junit.AssayTest;
import example.fuzz.Frames;
import example.fuzz.Machine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class LambdaFuzzTest {
    @TempDir
    Path temp;

    @Test
    void aFindingShowsTheValuesThatTheTargetTook() {
        assertThat(Jupiter.method(temp, UserTests.class, "takesValues")
                        .failed()
                        .findings()
                        .get(0)
                        .details()
                        .get("input"))
                .startsWith("consumeInt: 1920\nconsumeRemainingAsString: \"wide\"\n");
    }

    static class UserTests {
        @AssayTest
        void rejectsGarbageCleanly(Assay assay) {
            assay.check(Fuzz.bytes(data -> Frames.decode(data))
                    .allowing(Frames.Malformed.class)
                    .runs(2_000));
        }

        @AssayTest
        void theSecondOfTwoTargetsIsFuzzedToo(Assay assay) {
            assay.check(Harness.okFail(Command.shell("echo ok a")));
            assay.check(Fuzz.bytes(Frames::decodeTrusting)
                    .allowing(Frames.Malformed.class)
                    .depth(false));
        }

        @AssayTest
        void takesValues(Assay assay) {
            assay.check(Fuzz.data(data -> Machine.resize(data.consumeInt(), data.consumeRemainingAsString()))
                    .depth(false));
        }

        @AssayTest
        void allowsEverything(Assay assay) {
            assay.check(Fuzz.bytes(Frames::decodeTrusting)
                    .allowing(Exception.class)
                    .runs(10)
                    .depth(false));
        }

        @AssayTest
        void ignoresItsInput(Assay assay) {
            byte[] frame = Frames.encode(new byte[1]);
            assay.check(Fuzz.bytes(data -> Frames.decode(frame)).runs(10).depth(false));
        }

        @AssayTest
        void sealedBodiesParse(Assay assay) {
            Stages<Integer> stages = Stages.of("envelope", Machine::unseal).then("body", Machine::threeBugs);
            assay.check(Fuzz.stages(stages).repair(Machine::seal).depth(false));
        }
    }

    @Test
    void aSoundLambdaPasses() {
        Result result =
                Jupiter.method(temp, UserTests.class, "rejectsGarbageCleanly").passed();
        assertThat(result.controls().get(0).plantedIn()).isEqualTo(Fault.Site.SUBJECT);
    }

    @Test
    void aFindingFailsTheTestAndReplaysAloneFromItsMavenCommand() {
        Jupiter run = Jupiter.method(temp, UserTests.class, "theSecondOfTwoTargetsIsFuzzedToo");
        SavedFinding finding = run.run()
                .check("LambdaFuzzTest.UserTests.theSecondOfTwoTargetsIsFuzzedToo.2")
                .findings()
                .get(0);
        assertThat(run.failure()).hasMessageStartingWith("FAIL").hasMessageContaining(finding.rerun());
        assertThat(finding.rerun()).startsWith("mvn test").contains("-Dassay.replay=");

        Path saved = run.run().folder().resolve(finding.input());
        Result again = Jupiter.method(temp, UserTests.class, "theSecondOfTwoTargetsIsFuzzedToo", "replay=" + saved)
                .failed();
        assertThat(again.measures()).containsEntry("executions", 1L);
    }

    @Test
    void voidWhenTheLambdaIgnoresItsInput() {
        assertThat(Jupiter.method(temp, UserTests.class, "ignoresItsInput")
                        .voided()
                        .summary())
                .isEqualTo("the target never reads its input");
    }

    @Test
    void voidWhenEveryExceptionIsAllowed() {
        assertThat(Jupiter.method(temp, UserTests.class, "allowsEverything")
                        .voided()
                        .summary())
                .startsWith("missed a throw");
    }

    @Test
    void aRepairHookReachesBothTheCheckAndWhatItGuards() throws IOException {
        Jupiter run = Jupiter.method(temp, UserTests.class, "sealedBodiesParse");
        Result result = run.failed();
        assertThat(result.measures().get("reached_body_share").doubleValue()).isBetween(0.01, 0.8);
        byte[] saved = Files.readAllBytes(
                run.run().folder().resolve(result.findings().get(0).input()));
        assertThat(Machine.unseal(saved)).hasSizeBetween(1, 4);
    }
}
