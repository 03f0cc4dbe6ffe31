package dev.assay.internal.run;

import static java.util.Objects.requireNonNull;

import dev.assay.experiment.Doubt;
import dev.assay.experiment.Judgement;
import dev.assay.internal.files.Folders;
import dev.assay.internal.gate.CommonKeys;
import dev.assay.internal.gate.Definition;
import dev.assay.internal.gate.Gate;
import dev.assay.internal.gate.Gates;
import dev.assay.internal.gate.Spreading;
import dev.assay.internal.report.RunFolder;
import dev.assay.internal.result.Exhibit;
import dev.assay.internal.result.Result;
import dev.assay.internal.result.SavedFinding;
import dev.assay.internal.result.Shard;
import dev.assay.internal.result.Verdict;
import dev.assay.internal.settings.Settings;
import dev.assay.internal.text.Figures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Function;

/** Makes one result of the results that the shards gave for a spread check. */
final class Reunion {
    private record Share(RunFolder run, Result result) {
        int index() {
            return requireNonNull(run.header().shard()).index();
        }
    }

    private record Found(SavedFinding finding, Path input) {}

    private final String name;
    private final Shard any;
    private final Function<Result, Door> doors;
    private final RunFolder merged;
    private final List<Share> shares = new ArrayList<>();

    Reunion(String name, Shard any, RunFolder merged, Function<Result, Door> doors) {
        this.doors = doors;
        this.name = name;
        this.any = any;
        this.merged = merged;
    }

    /** Takes the shards in order of their index. */
    void add(RunFolder run, Result result) throws IOException {
        Share share = new Share(run, result);
        shares.add(share);
        Folders.copyMissing(run.logs(name), merged.logs(name).resolve("shard-" + share.index()));
        Folders.copyMissing(run.corpus(name), merged.corpus(name));
    }

    Result rule(Gates gates) throws IOException {
        Result first = shares.get(0).result();
        Gate gate = gates.named(first.gate(), shares.get(0).run().root().toString());
        Spreading.Whole whole = join(gate);
        Door door = doors.apply(shares.stream()
                .map(Share::result)
                .filter(result -> result.verdict() != Verdict.PASS)
                .findFirst()
                .orElse(first));
        Evidence evidence = new Evidence();
        evidence.add(whole.judgement().measure("shards", shares.size()), exhibits(whole));
        if (!whole.judgedAgain()) {
            addSmallestFindings(evidence, door);
            shares.stream()
                    .flatMap(share -> share.result().notes().stream())
                    .distinct()
                    .forEach(evidence::note);
        }
        doubts().forEach(evidence::add);
        addProof(evidence);
        Settings settings = Settings.NONE
                .with(CommonKeys.KNOWN, any.spread().getOrDefault(name, Map.of()))
                .with(CommonKeys.GAPS, first.gaps());
        double longest = shares.stream()
                .mapToDouble(share -> share.result().seconds())
                .max()
                .orElseThrow();
        return new Ruling(new Definition(name, gate, settings), evidence, merged, door)
                .give(Duration.ofMillis(Math.round(longest * 1000)))
                .result();
    }

    private Spreading.Whole join(Gate gate) {
        List<Spreading.Part> parts = shares.stream()
                .filter(share -> !share.result().measures().isEmpty())
                .map(share -> new Spreading.Part(
                        share.result().measures(), share.run().logs(name)))
                .toList();
        return gate.spreading()
                .filter(spreading -> !parts.isEmpty())
                .map(spreading -> spreading.join(parts))
                .orElse(new Spreading.Whole(Judgement.of(""), List.of(), false));
    }

    private List<Exhibit> exhibits(Spreading.Whole whole) {
        List<List<Object>> rows = shares.stream()
                .map(share -> List.<Object>of(
                        share.index(),
                        share.result().verdict().name(),
                        share.result().summary()))
                .toList();
        List<Exhibit> exhibits = new ArrayList<>(whole.exhibits());
        if (!whole.judgedAgain()) {
            Share first = shares.get(0);
            for (Exhibit own : first.result().exhibits()) {
                exhibits.add(new Exhibit(
                        own.title() + ", on shard " + first.index(), own.form(), own.columns(), own.rows()));
            }
        }
        exhibits.add(Exhibit.table("Shards", List.of("shard", "its own verdict", "summary"), rows));
        return exhibits;
    }

    /** Equal findings have one id, and the one with the smallest input stands for them all. */
    private void addSmallestFindings(Evidence evidence, Door door) throws IOException {
        Map<String, Found> smallest = new LinkedHashMap<>();
        Comparator<Found> bySize =
                Comparator.comparing(found -> found.input().toFile().length());
        for (Share share : shares) {
            for (SavedFinding finding : share.result().findings()) {
                Found found = new Found(finding, share.run().finding(name, Folders.safeName(finding.id())));
                smallest.merge(finding.id(), found, BinaryOperator.minBy(bySize));
            }
        }
        for (Found found : smallest.values()) {
            if (Files.isRegularFile(found.input(), LinkOption.NOFOLLOW_LINKS)) {
                Path copy = merged.finding(name, String.valueOf(found.input().getFileName()));
                Folders.writeAtomically(copy, Files.readAllBytes(found.input()));
                evidence.inherit(found.finding().repeatedBy(door.replay(name, copy)));
            } else {
                evidence.inherit(found.finding());
            }
        }
    }

    private List<Doubt> doubts() {
        List<Doubt> doubts = new ArrayList<>();
        if (shares.size() < any.count()) {
            doubts.add(new Doubt(
                    "only " + Figures.count(shares.size()) + " of " + Figures.count(any.count(), "shard") + " reported",
                    "Run the others, and add their folders."));
        }
        shares.stream()
                .filter(share -> share.result().verdict() == Verdict.VOID)
                .findFirst()
                .ifPresent(share -> doubts.add(new Doubt(
                        "on shard " + share.index() + ", " + share.result().summary(),
                        String.join("\n", share.result().advice()))));
        return doubts;
    }

    /** A shard runs its controls only if it passes on its own, so the whole rests on one that did. */
    private void addProof(Evidence evidence) {
        Optional<Result> passed = shares.stream()
                .map(Share::result)
                .filter(result -> result.verdict() == Verdict.PASS)
                .findFirst();
        if (passed.isEmpty() && evidence.doubts().isEmpty()) {
            evidence.add(new Doubt("no shard kept the budgets on its own, so none ran a control", "Run it again."));
        }
        passed.ifPresent(result -> result.controls().forEach(evidence::add));
        passed.map(Result::waiver).ifPresent(evidence::waive);
    }
}
