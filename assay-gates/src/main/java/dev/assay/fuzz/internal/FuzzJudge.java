package dev.assay.fuzz.internal;

import dev.assay.experiment.Doubt;
import dev.assay.experiment.Finding;
import dev.assay.experiment.Judgement;
import dev.assay.internal.fuzzing.FuzzObservation;
import dev.assay.internal.secrets.Secrets;
import dev.assay.internal.text.Formats;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Reads what a campaign saw.
 *
 * @param mutates whether the check does more than replay
 * @param oneInput whether it replays one finding, which need not reach every stage
 */
record FuzzJudge(boolean mutates, boolean oneInput, Secrets secrets) {
    Judgement judge(FuzzObservation seen) {
        FuzzObservation.Mutations mutations = seen.mutations();
        Stream<Finding> findings = seen.defects().stream().map(crash -> crash.finding(secrets));
        Judgement judgement = Judgement.of(summary(seen))
                .findings(findings.toList())
                .measure("executions", seen.executions())
                .measure("replayed", seen.replayed())
                .measure("mutated", mutations.executions())
                .measure("covered_edges", mutations.edges())
                .measure(
                        "line_coverage",
                        seen.reach().map(reach -> reach.coverage().share()).orElse(Double.NaN))
                .measure("executions_per_s", mutations.executions() / mutations.seconds())
                .measure("slowest_reduction_s", seen.slowestReduction().toMillis() / 1000.0);
        for (Doubt doubt : seen.doubts()) {
            judgement = judgement.doubt(doubt.reason(), doubt.remedy());
        }
        if (seen.executions() == 0 && seen.doubts().isEmpty()) {
            return judgement.doubt(
                    "there is nothing to replay",
                    "Put inputs in 'corpus' or 'findings', or give 'runs' or a 'duration'.");
        }
        for (Map.Entry<String, Long> stage : seen.stages().entrySet()) {
            judgement = judgement.measure("reached_" + stage.getKey() + "_share", seen.share(stage.getValue()));
            if (stage.getValue() == 0 && !oneInput) {
                judgement = judgement.doubt(
                        "no input reached the stage '" + stage.getKey() + "'",
                        "Add a valid input to 'corpus', its words to a 'dictionary', or a hook that repairs it.");
            }
        }
        return judgement;
    }

    private String summary(FuzzObservation seen) {
        String work = mutates && !oneInput
                ? Formats.count(seen.executions(), "execution")
                        + (seen.replayed() > 0 ? ", " + Formats.count(seen.replayed()) + " replayed" : "")
                : Formats.count(seen.replayed(), "input") + " replayed";
        String lines = seen.reach()
                .map(reach -> ", " + Formats.percent(reach.coverage().share()) + " of lines")
                .orElse("");
        return seen.stages().entrySet().stream()
                .skip(1)
                .map(stage -> ", " + Formats.percent(seen.share(stage.getValue())) + " reach " + stage.getKey())
                .reduce(work + lines, String::concat);
    }
}
