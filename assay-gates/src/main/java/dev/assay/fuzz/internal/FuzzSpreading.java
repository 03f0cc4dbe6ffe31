package dev.assay.fuzz.internal;

import dev.assay.experiment.Judgement;
import dev.assay.internal.files.Folders;
import dev.assay.internal.fuzzing.FuzzBudget;
import dev.assay.internal.fuzzing.FuzzCampaign;
import dev.assay.internal.gate.CheckContext;
import dev.assay.internal.gate.Spreading;
import dev.assay.internal.text.Formats;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** Each shard runs the whole budget on a seed of its own, so the work adds up. */
final class FuzzSpreading implements Spreading {
    /** A fuzzer tries a few inputs of its own while it loads a corpus. */
    private static final int SPARE_RUNS = 4;

    @Override
    public Whole join(List<Part> parts) {
        long executions = (long) sum(parts, "executions");
        String summary = Formats.count(executions, "execution") + " on " + Formats.count(parts.size(), "shard");
        Judgement judgement = Judgement.of(summary)
                .measure("executions", executions)
                .measure("mutated", (long) sum(parts, "mutated"))
                .measure("executions_per_s", sum(parts, "executions_per_s"))
                .measure("replayed", most(parts, "replayed"))
                .measure("covered_edges", most(parts, "covered_edges"))
                .measure(
                        "line_coverage",
                        Spreading.each(parts, "line_coverage").max().orElse(Double.NaN));
        return new Whole(judgement, List.of(), false);
    }

    @Override
    public void minimiseCorpus(CheckContext context) throws IOException, InterruptedException {
        long inputs = Folders.files(context.workspace().corpus()).size();
        FuzzBudget onePass = new FuzzBudget(
                OptionalLong.of(inputs + SPARE_RUNS),
                true,
                Optional.of(context.deadline().timeout()),
                Math.toIntExact(context.settings().get(FuzzGate.MAX_LENGTH)),
                FuzzGate.longestSeed(context.settings()),
                context.settings().get(FuzzGate.HANG_LIMIT),
                0,
                1);
        try (FuzzCampaign campaign = FuzzGate.campaign(context, onePass)) {
            campaign.minimise();
        }
    }

    private static double sum(List<Part> parts, String measure) {
        return Spreading.each(parts, measure).sum();
    }

    private static long most(List<Part> parts, String measure) {
        return (long) Spreading.each(parts, measure).max().orElse(0);
    }
}
