package dev.assay.internal.result;

import dev.assay.internal.text.Text;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How one check ended. Its text is already safe to print.
 *
 * @param advice for a void check, what to change
 * @param sensitivity the smallest fault that it would catch
 * @param waiver why it ran no control
 * @param logs a folder, relative to the run folder
 * @param injection the fault that the user planted in the real run
 */
public record Result(
        String name,
        String gate,
        Verdict verdict,
        String summary,
        double seconds,
        Map<String, Number> measures,
        List<SavedFinding> findings,
        List<ControlResult> controls,
        List<String> advice,
        List<String> notes,
        List<String> gaps,
        List<Exhibit> exhibits,
        @Nullable String sensitivity,
        @Nullable String waiver,
        @Nullable String logs,
        String rerun,
        @Nullable String injection,
        @Nullable Rank rank) {

    public Result {
        Present.require(
                name, gate, verdict, summary, measures, findings, controls, advice, notes, gaps, exhibits, rerun);
    }

    /** A void result, such as stands in the roster until the real one replaces it. */
    public static Result unfinished(String name, String gate, String summary, String advice, String rerun) {
        return new Result(
                Text.line(name),
                gate,
                Verdict.VOID,
                summary,
                0,
                Map.of(),
                List.of(),
                List.of(),
                List.of(advice),
                List.of(),
                List.of(),
                List.of(),
                null,
                null,
                null,
                rerun,
                null,
                null);
    }

    public static Result neverStarted(String name, String gate, String rerun) {
        return unfinished(name, gate, "never started", "The run ended first, or its set-up failed.", rerun);
    }

    public static Result neverReported(int shard, int count, String advice) {
        return unfinished("shard " + shard + "/" + count, "report", "it never reported", advice, "");
    }

    public Result ranked(Rank newRank, Optional<Exhibit> history) {
        return new Result(
                name,
                gate,
                verdict,
                summary,
                seconds,
                measures,
                findings,
                controls,
                advice,
                notes,
                gaps,
                Stream.concat(exhibits.stream(), history.stream()).toList(),
                sensitivity,
                waiver,
                logs,
                rerun,
                injection,
                newRank);
    }

    public Result with(List<SavedFinding> newFindings) {
        return new Result(
                name,
                gate,
                verdict,
                summary,
                seconds,
                measures,
                newFindings,
                controls,
                advice,
                notes,
                gaps,
                exhibits,
                sensitivity,
                waiver,
                logs,
                rerun,
                injection,
                rank);
    }

    public List<SavedFinding> newFindings() {
        return findings.stream().filter(finding -> finding.known() == null).toList();
    }
}
