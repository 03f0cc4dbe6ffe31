package dev.assay.internal.run;

import dev.assay.experiment.Doubt;
import dev.assay.experiment.Judgement;
import dev.assay.internal.keys.ProofLevel;
import dev.assay.internal.result.ControlResult;
import dev.assay.internal.text.Formats;
import dev.assay.internal.text.Text;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** What a check's controls entitle a PASS to say. One that had nothing to check claims nothing. */
record ProofClaim(List<ControlResult> controls, Optional<String> waiver, boolean isSkipped, Judgement judgement) {
    private static final int MAX_FAULTS_NAMED = 3;
    private static final String UNPROVEN = "no fault was planted in the subject";

    /** The highest level at which a fault was caught. */
    ProofLevel level() {
        return controls.stream()
                .map(ControlResult::level)
                .max(Comparator.naturalOrder())
                .orElse(ProofLevel.NONE);
    }

    /** Why a check that has nothing else against it still cannot pass. */
    Optional<Doubt> shortfall(ProofLevel required) {
        if (level() == ProofLevel.NONE && waiver.isEmpty()) {
            return Optional.of(
                    new Doubt("it has no control", "Give it a fault to catch, or set 'waive-control' with a reason."));
        }
        if (isSkipped || level().compareTo(required) >= 0) {
            return Optional.empty();
        }
        String cause = waiver.isPresent() ? "its control is waived" : unproven();
        return Optional.of(new Doubt(
                "its proof is " + Text.word(level()) + ", and 'min-proof' asks for " + Text.word(required),
                "It proves no more because " + cause + ". Or give this check a lower 'min-proof'."));
    }

    /** The parts of a PASS line, each of which may be shortened by itself. */
    List<String> passLine() {
        return isSkipped ? List.of(judgement.summary()) : List.of(judgement.summary() + "; " + caught(), limits());
    }

    /** To follow what the check did: what it caught or would catch. */
    private String caught() {
        String faults = controls.size() <= MAX_FAULTS_NAMED
                ? controls.stream().map(ControlResult::fault).collect(Collectors.joining(", "))
                : "all " + Formats.count(controls.size(), "planted fault");
        return waiver.map(reason -> "no control: " + reason)
                .or(() -> sensitivity().map(smallest -> "would catch " + smallest))
                .orElse("caught " + faults);
    }

    Optional<String> sensitivity() {
        boolean computed = controls.stream().anyMatch(control -> control.computed() != null);
        return judgement.sensitivity().map(smallest -> computed ? smallest + " (computed, not seen)" : smallest);
    }

    /** The end of a PASS line: the budgets that no control tried, the level, and what it leaves open. */
    private String limits() {
        Set<String> untried = judgement.untriedBudgets().keySet();
        boolean isOpen = level() == ProofLevel.SUBJECT
                ? controls.stream()
                        .anyMatch(control -> control.level() == ProofLevel.SUBJECT && control.unproven() != null)
                : waiver.isEmpty();
        return (untried.isEmpty() ? "" : "not shown able to fire: " + String.join(", ", untried) + "; ") + "proof: "
                + Text.word(level()) + (isOpen ? " (" + unproven() + ")" : "");
    }

    private String unproven() {
        return controls.stream()
                .sorted(Comparator.comparing(ControlResult::level).reversed())
                .map(ControlResult::unproven)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(UNPROVEN);
    }
}
