package dev.assay.fuzz.internal;

import dev.assay.experiment.Control;
import dev.assay.experiment.Experiment;
import dev.assay.experiment.Inconclusive;
import dev.assay.experiment.Judgement;
import dev.assay.internal.files.Folders;
import dev.assay.internal.fuzzing.FuzzCampaign;
import dev.assay.internal.fuzzing.FuzzDictionary;
import dev.assay.internal.fuzzing.FuzzObservation;
import dev.assay.internal.fuzzing.FuzzReach;
import dev.assay.internal.gate.CheckContext;
import dev.assay.internal.keys.CommonKeys;
import dev.assay.internal.result.Exhibit;
import dev.assay.internal.text.Formats;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A campaign on the check's saved inputs. */
record FuzzExperiment(CheckContext context, FuzzCampaign campaign, FuzzJudge judge)
        implements Experiment<FuzzObservation>, AutoCloseable {
    @Override
    public FuzzObservation observe() throws IOException, InterruptedException {
        Optional<List<byte[]>> words =
                context.settings().find(FuzzGate.DICTIONARY).map(FuzzDictionary::read);
        FuzzObservation seen = campaign.run(savedInputs(context), words.orElse(List.of()));
        List<List<Object>> rows = new ArrayList<>();
        seen.stages().forEach((stage, inputs) -> rows.add(List.of(stage, inputs, Formats.percent(seen.share(inputs)))));
        if (!rows.isEmpty()) {
            context.display().exhibit(Exhibit.table("Stages", List.of("stage", "inputs", "share"), rows));
        }
        Optional<FuzzReach> reach =
                campaign.reach().filter(measured -> measured.coverage().lines() > 0);
        reach.ifPresent(measured -> measured.exhibits().forEach(context.display()::exhibit));
        return seen.with(reach);
    }

    @Override
    public Judgement judge(FuzzObservation seen) {
        Judgement judgement = judge.judge(seen);
        return context.settings().has(FuzzGate.HANG_LIMIT)
                ? judgement.untriedBudget(FuzzGate.HANG_LIMIT.name(), "no hang is planted, as it would take that long")
                : judgement;
    }

    @Override
    public List<Control<FuzzObservation>> controls(FuzzObservation seen) throws IOException, InterruptedException {
        return List.of(campaign.control());
    }

    @Override
    public void close() throws IOException {
        campaign.close();
    }

    /** The files to replay and to start from. */
    static List<Path> savedInputs(CheckContext context) throws IOException {
        if (context.options().replay().isPresent()) {
            return List.of(context.options().replay().get());
        }
        Optional<Path> corpus = context.settings().find(CommonKeys.CORPUS).map(context.directory()::resolve);
        if (corpus.isPresent() && !Files.exists(corpus.get())) {
            throw new Inconclusive(
                    "the corpus " + corpus.get() + " does not exist", "Correct 'corpus', or make the folder.");
        }
        // The findings folder need not exist: git keeps no empty one.
        Path findings = context.directory().resolve(context.settings().get(CommonKeys.FINDINGS));
        Set<Path> files = new LinkedHashSet<>(Folders.files(findings));
        if (corpus.isPresent()) {
            files.addAll(Folders.files(corpus.get()));
        }
        // These only hold an empty folder in git, and must not pass for something to replay.
        files.removeIf(file -> (file.endsWith(".gitkeep") || file.endsWith(".keep"))
                && file.toFile().length() == 0);
        return List.copyOf(files);
    }
}
