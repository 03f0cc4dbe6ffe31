package acceptance.doors;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.internal.result.Report;
import dev.assay.internal.result.Result;
import dev.assay.internal.result.Verdict;
import dev.assay.internal.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** What a run through either front door left behind. */
public record Run(int exit, String output, Path folder) {
    public Report report() {
        try {
            return Json.read(Files.readString(folder.resolve("report.json")), Report.class);
        } catch (IOException e) {
            throw new AssertionError("there is no report. The output was:\n" + output, e);
        }
    }

    public Result check(String name) {
        return report().checks().stream()
                .filter(check -> check.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new AssertionError("no check is named " + name + " in:\n" + output));
    }

    /** The run's one check, which must have passed. */
    public Result passed() {
        return only(Verdict.PASS, 0);
    }

    public Result failed() {
        return only(Verdict.FAIL, 1);
    }

    public Result voided() {
        return only(Verdict.VOID, 3);
    }

    /** The message of a run that was refused before anything started. */
    public String refused() {
        assertThat(exit).as(output).isEqualTo(2);
        assertThat(folder).doesNotExist();
        assertThat(output).doesNotContain("\tat ");
        return output;
    }

    private Result only(Verdict verdict, int code) {
        assertThat(report().checks()).as(output).extracting(Result::verdict).containsExactly(verdict);
        assertThat(exit).as(output).isEqualTo(code);
        return report().checks().get(0);
    }
}
