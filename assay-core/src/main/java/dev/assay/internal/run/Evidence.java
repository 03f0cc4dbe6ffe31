package dev.assay.internal.run;

import dev.assay.experiment.Doubt;
import dev.assay.experiment.Finding;
import dev.assay.experiment.Judgement;
import dev.assay.internal.process.SanitizerReport;
import dev.assay.internal.result.ControlResult;
import dev.assay.internal.result.Exhibit;
import dev.assay.internal.result.SavedFinding;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a trial gathers for the ruling. It is filled as the check goes, so that a late error loses nothing. */
final class Evidence {
    private final Map<String, Finding> findings = new LinkedHashMap<>();
    private final List<SavedFinding> inherited = new ArrayList<>();
    private final List<Doubt> doubts = new ArrayList<>();
    private final List<ControlResult> controls = new ArrayList<>();
    private Optional<Judgement> judgement = Optional.empty();
    private List<Exhibit> exhibits = List.of();
    private Optional<String> waiver = Optional.empty();

    void add(Judgement real, List<Exhibit> realExhibits) {
        judgement = Optional.of(real);
        exhibits = realExhibits;
        real.findings().forEach(this::add);
        doubts.addAll(real.doubts());
    }

    void add(Finding finding) {
        findings.putIfAbsent(finding.id(), finding);
    }

    /** A finding that a shard has made and saved. */
    void inherit(SavedFinding finding) {
        inherited.add(finding);
    }

    void add(Doubt doubt) {
        doubts.add(doubt);
    }

    void add(ControlResult control) {
        controls.add(control);
    }

    void addReports(List<SanitizerReport> reports) {
        reports.forEach(report -> add(report.finding()));
    }

    void note(String note) {
        judgement = judgement.map(real -> real.note(note));
    }

    void waive(String reason) {
        waiver = Optional.of(reason);
    }

    Optional<Judgement> judgement() {
        return judgement;
    }

    /** A sanitizer report comes first, since it explains the crash or the exit status that goes with it. */
    List<Finding> findings() {
        return findings.values().stream()
                .sorted(Comparator.comparing(finding -> !finding.kind().equals("sanitizer")))
                .toList();
    }

    List<SavedFinding> inherited() {
        return inherited;
    }

    List<Doubt> doubts() {
        return doubts;
    }

    List<ControlResult> controls() {
        return controls;
    }

    List<Exhibit> exhibits() {
        return exhibits;
    }

    Optional<String> waiver() {
        return waiver;
    }
}
