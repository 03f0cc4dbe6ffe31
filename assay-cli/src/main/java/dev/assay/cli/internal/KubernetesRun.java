package dev.assay.cli.internal;

import dev.assay.internal.config.Deal;
import dev.assay.internal.config.Selection;
import dev.assay.internal.files.Folders;
import dev.assay.internal.files.Scratch;
import dev.assay.internal.gate.Definition;
import dev.assay.internal.gate.Profile;
import dev.assay.internal.report.Console;
import dev.assay.internal.report.RunFolder;
import dev.assay.internal.result.Report;
import dev.assay.internal.result.Result;
import dev.assay.internal.result.Shard;
import dev.assay.internal.run.Merge;
import dev.assay.internal.text.Text;
import dev.assay.kubernetes.internal.Cluster;
import dev.assay.kubernetes.internal.Harvest;
import dev.assay.kubernetes.internal.JobRequest;
import dev.assay.kubernetes.internal.Kubeconfig;
import dev.assay.kubernetes.internal.Manifest;
import dev.assay.kubernetes.internal.ShardJob;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** Runs a plan's shards as a Job, and leaves one run folder, as a run on this machine does. */
record KubernetesRun(Session session, Plan plan, RunFlags flags, KubernetesFlags kubernetes) {
    /** Gives the exit code. */
    int run(Selection selection, List<String> command) throws IOException {
        String name = "assay-" + UUID.randomUUID().toString().substring(0, 8);
        KubernetesFlags.Values values = kubernetes.new Values();
        JobRequest request = values.request(name, command);
        Kubeconfig kubeconfig = values.kubeconfig(session);
        Duration patience = kubernetes.patience();
        List<Definition> selected =
                plan.suite().checks().stream().filter(selection::includes).toList();
        // What the pods would refuse to deal out, such as a load with no --start-at, is refused before any starts.
        new Deal(new Shard(1, request.shards(), "", ""), flags.startAt()).shareOf(selected);
        if (kubernetes.isDryRun()) {
            session.console()
                    .say(Text.printable(
                            Manifest.yaml(request, kubeconfig.namespace()).strip()));
            return ExitCode.PASSED;
        }
        if (selected.isEmpty()) {
            // It takes no cluster to say so.
            return new Execution(session, plan, flags).run(selection);
        }
        try (Cluster cluster = Cluster.connect(kubeconfig);
                ShardJob job = new ShardJob(cluster, request, session.console());
                Scratch scratch = new Scratch()) {
            RunFolder folder = enrol();
            if (flags.profile() == Profile.LONG) {
                session.console().say("profile long, seed " + flags.seed());
            }
            Harvest harvest = job.run(scratch.folder("shards"), patience);
            return show(merge(harvest, folder, job.isInterrupted()));
        }
    }

    /** A folder that cannot be used is refused before the Job starts, and a run that is killed leaves a void. */
    private RunFolder enrol() throws IOException {
        RunFolder folder = new Destination(session, flags).open(plan.invocation(), Optional.empty());
        for (int shard = 1; shard <= kubernetes.shards(); shard++) {
            recordMissing(folder, shard, "the run ended first");
        }
        folder.publish();
        Folders.writeAtomically(session.lastRunPointer(), folder.root().toString());
        return folder;
    }

    private RunFolder merge(Harvest harvest, RunFolder enrolled, boolean interrupted) throws IOException {
        Optional<Path> history =
                flags.options(session, plan.directory(), Optional.empty()).history();
        List<RunFolder> shards = new ArrayList<>();
        for (Path folder : harvest.folders().values()) {
            history.ifPresent(new PodHistory(session, folder)::addTo);
            shards.add(RunFolder.read(folder));
        }
        RunFolder merged = enrolled;
        if (!shards.isEmpty()) {
            // After Ctrl-C there is no time to minimise corpora.
            merged = interrupted
                    ? new Merge(shards, session.gates(), session.directory()).into(enrolled.root())
                    : new Merging(session).merge(shards, enrolled.root());
        }
        for (Map.Entry<Integer, String> missing : harvest.missing().entrySet()) {
            recordMissing(merged, missing.getKey(), missing.getValue());
        }
        return merged;
    }

    /** Under the name that the merge gives a missing shard, so that this replaces its entry. */
    private void recordMissing(RunFolder folder, int shard, String cause) throws IOException {
        Result missing = Result.neverReported(shard, kubernetes.shards(), Text.line(cause));
        folder.record(missing.name(), missing);
    }

    private int show(RunFolder merged) throws IOException {
        Report report = merged.publish();
        Console console = session.console();
        console.alignTo(report.checks().stream().map(Result::name).toList());
        report.checks().forEach(console::result);
        console.totals(report, session.shown(merged.mainReport()));
        return ExitCode.of(report.verdict());
    }
}
