package dev.assay.internal.run;

import dev.assay.experiment.Doubt;
import dev.assay.experiment.Finding;
import dev.assay.experiment.Judgement;
import dev.assay.internal.gate.CheckDefinition;
import dev.assay.internal.gate.Spreading;
import dev.assay.internal.keys.CommonKeys;
import dev.assay.internal.keys.ProofLevel;
import dev.assay.internal.process.SanitizerReport;
import dev.assay.internal.result.NextSteps;
import dev.assay.internal.result.Result;
import dev.assay.internal.result.SavedFinding;
import dev.assay.internal.result.ServiceUse;
import dev.assay.internal.result.Verdict;
import dev.assay.internal.runfolder.RunFolder;
import dev.assay.internal.runfolder.RunPaths;
import dev.assay.internal.text.Formats;
import dev.assay.internal.text.Text;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns evidence into a verdict and a result. All text from the subject is made safe here. */
public final class ResultBuilder {
    private static final int MAX_LINE = 500;
    private static final int MAX_DETAIL = 8_000;

    private final CheckDefinition check;
    private final Evidence evidence;
    private final RunFolder folder;
    private final FrontDoor door;
    private final Map<String, String> known;

    private final Judgement judgement;
    private final ProofClaim claim;

    public ResultBuilder(CheckDefinition check, Evidence evidence, RunFolder folder, FrontDoor door) {
        this.check = check;
        this.evidence = evidence;
        this.folder = folder;
        this.door = door;
        this.known = check.settings().map(CommonKeys.KNOWN);

        this.judgement = evidence.judgement().orElse(Judgement.of(""));
        this.claim = new ProofClaim(evidence.controls(), evidence.waiver(), evidence.isSkipped(), judgement);
    }

    /** Reports that shared services print as they stop belong to no one check. */
    static Result ofSharedServices(List<SanitizerReport> reports) {
        List<SavedFinding> findings = reports.stream()
                .map(SanitizerReport::finding)
                .map(finding -> new SavedFinding(
                        finding.id(), finding.kind(), null, line(finding.message()), Map.of(), null, "", null))
                .toList();
        return new Result(
                RunPaths.SHARED_SERVICES,
                "service",
                Verdict.FAIL,
                null,
                findings.get(0).message(),
                0,
                0,
                Map.of(),
                findings,
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                null,
                null,
                "logs/" + RunPaths.SHARED_SERVICES,
                "",
                NextSteps.NONE,
                null,
                null);
    }

    public CheckOutcome build(Duration elapsed) {
        List<SavedFinding> findings = new ArrayList<>(evidence.inherited());
        for (Finding finding : evidence.findings()) {
            findings.add(save(finding));
        }
        List<SavedFinding> failures =
                findings.stream().filter(finding -> finding.known() == null).toList();
        if (failures.isEmpty() && evidence.doubts().isEmpty()) {
            claim.shortfall(check.settings().find(CommonKeys.MIN_PROOF).orElse(ProofLevel.NONE))
                    .ifPresent(evidence::add);
        }
        Verdict verdict =
                !failures.isEmpty() ? Verdict.FAIL : evidence.doubts().isEmpty() ? Verdict.PASS : Verdict.VOID;
        Path logs = folder.paths().logs(check.name());
        Optional<String> injection = check.gate().injection(check.settings()).map(ResultBuilder::line);
        Result result = new Result(
                Text.line(check.name()),
                check.gate().name(),
                verdict,
                verdict == Verdict.PASS ? claim.level() : null,
                injection.map(fault -> "[injected " + fault + "] ").orElse("") + summary(verdict, failures),
                elapsed.toMillis() / 1000.0,
                evidence.controlTime().toMillis() / 1000.0,
                judgement.measures(),
                findings,
                evidence.controls(),
                verdict == Verdict.VOID ? advice() : List.of(),
                notes(findings),
                Stream.concat(check.settings().list(CommonKeys.GAPS).stream(), judgement.gaps().stream())
                        .map(ResultBuilder::block)
                        .toList(),
                evidence.exhibits(),
                claim.sensitivity()
                        .filter(smallest -> verdict != Verdict.FAIL)
                        .map(ResultBuilder::line)
                        .orElse(null),
                evidence.waiver().map(ResultBuilder::line).orElse(null),
                folder.output().hasFilesIn(logs) ? folder.paths().relative(logs) : null,
                Text.line(door.rerun(check.name())),
                nextSteps(failures),
                injection.orElse(null),
                null);
        return new CheckOutcome(
                result.withText(folder.output().secrets()::mask),
                evidence.findings().stream()
                        .filter(finding -> !known.containsKey(finding.id()))
                        .flatMap(finding -> finding.cause().stream())
                        .findFirst());
    }

    private NextSteps nextSteps(List<SavedFinding> failures) {
        boolean canKeep = check.savesFindings() && failures.stream().anyMatch(finding -> finding.input() != null);
        String sharedLogs = folder.paths().relative(folder.paths().logs(RunPaths.SHARED_SERVICES));
        return new NextSteps(
                door.keep(check.name(), folder.paths().root())
                        .filter(command -> canKeep)
                        .map(Text::line)
                        .orElse(null),
                evidence.services().stream()
                        .map(service -> new ServiceUse(
                                Text.line(service.name()),
                                block(service.startCommand()),
                                service.isShared() ? sharedLogs : null))
                        .toList());
    }

    private String summary(Verdict verdict, List<SavedFinding> failures) {
        return switch (verdict) {
            case FAIL ->
                line(failures.get(0).message())
                        + (failures.size() > 1 ? ", and " + Formats.count(failures.size() - 1) + " more" : "");
            case VOID -> line(evidence.doubts().get(0).reason());
            case PASS -> claim.passLine().stream().map(part -> line(part)).collect(Collectors.joining("; "));
        };
    }

    private List<String> advice() {
        List<String> advice = new ArrayList<>();
        for (Doubt doubt : evidence.doubts()) {
            advice.add(block(advice.isEmpty() ? doubt.remedy() : "Also, " + doubt.reason() + ". " + doubt.remedy()));
        }
        return advice;
    }

    private List<String> notes(List<SavedFinding> findings) {
        Set<String> seen = findings.stream().map(SavedFinding::id).collect(Collectors.toSet());
        boolean ranInFull = evidence.judgement().isPresent()
                && judgement.doubts().isEmpty()
                && !check.settings().has(Spreading.SHARD);
        Stream<String> stale = known.keySet().stream()
                .filter(id -> ranInFull && !seen.contains(id))
                .map(id -> "the known finding " + id + " no longer occurs; remove it from 'known'");
        Stream<String> untried = judgement.untriedBudgets().entrySet().stream()
                .map(budget -> "'" + budget.getKey() + "' was not shown able to fire: " + budget.getValue());
        return Stream.of(judgement.notes().stream(), untried, stale)
                .flatMap(notes -> notes)
                .map(ResultBuilder::block)
                .toList();
    }

    private SavedFinding save(Finding finding) {
        Map<String, String> details = new LinkedHashMap<>();
        finding.details().forEach((label, text) -> details.put(line(label), block(text)));
        Optional<byte[]> input = finding.savedInput();
        Path file = folder.paths().finding(check.name(), finding.id());
        input.ifPresent(bytes -> folder.output().save(file, bytes));
        return new SavedFinding(
                finding.id(),
                finding.kind(),
                finding.group().map(ResultBuilder::line).orElse(null),
                line(finding.message()),
                details,
                input.isPresent() ? folder.paths().relative(file) : null,
                Text.line(input.isPresent() ? door.replay(check.name(), file) : door.rerun(check.name())),
                Optional.ofNullable(known.get(finding.id()))
                        .map(ResultBuilder::line)
                        .orElse(null));
    }

    private static String line(String text) {
        return Text.line(Text.shortened(text.strip(), MAX_LINE));
    }

    private static String block(String text) {
        return Text.printable(Text.shortened(text.stripTrailing().replace("\r\n", "\n"), MAX_DETAIL));
    }
}
