package dev.assay.property.internal;

import dev.assay.experiment.Doubt;
import dev.assay.experiment.Inconclusive;
import dev.assay.internal.fuzzing.Crash;
import dev.assay.internal.fuzzing.FuzzBudget;
import dev.assay.internal.fuzzing.FuzzCampaign;
import dev.assay.internal.fuzzing.FuzzObservation;
import dev.assay.internal.fuzzing.ReportedCrash;
import dev.assay.internal.fuzzing.jvm.JvmEngine;
import dev.assay.internal.gate.CheckContext;
import dev.assay.internal.keys.Profile;
import dev.assay.internal.settings.Settings;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** Searches for failures under coverage guidance. What it finds is then examined like any other case. */
final class GuidedSearch {
    interface Examiner {
        PropertyObservation examine(CasePlan plan) throws IOException, InterruptedException;
    }

    private static final int MAX_LENGTH = 1_024;

    private GuidedSearch() {}

    /** Nothing if the settings ask for no search. */
    static Optional<FuzzBudget> budget(Settings settings, Profile profile) {
        OptionalLong cases = settings.find(PropertyGate.GUIDED_CASES).stream()
                .mapToLong(count -> count)
                .findAny();
        Optional<Duration> time = cases.isPresent()
                ? settings.find(PropertyGate.GUIDED)
                : Optional.of(PropertyGate.guidedTime(settings, profile));
        return Optional.of(new FuzzBudget(
                        cases, true, time, MAX_LENGTH, MAX_LENGTH, settings.get(PropertyGate.HANG_LIMIT), 0, 1))
                .filter(FuzzBudget::mutates);
    }

    static PropertyObservation extend(
            PropertyObservation random,
            CheckContext context,
            PropertyMessages.Address address,
            CasePlan plan,
            FuzzBudget budget,
            Examiner examiner)
            throws IOException, InterruptedException {
        FuzzObservation harvest;

        try (JvmEngine engine = new JvmEngine(context, GuidedTarget.at(address.declaration()), plan.hangLimit())) {
            harvest = new FuzzCampaign(context, engine, budget).run(List.of(), List.of());
        } catch (Inconclusive e) {
            Doubt doubt = new Doubt(
                    "coverage could not guide it: " + e.doubt().reason(),
                    e.doubt().remedy() + "\nSet 'guided' to 0s to do without.");
            return random.and(List.of(), List.of(), List.of(doubt), 0);
        }
        List<PropertyFailure> failures = new ArrayList<>();
        for (ReportedCrash defect : harvest.defects()) {
            failures.addAll(examined(defect.crash(), plan, context, examiner));
        }
        return random.and(
                failures,
                List.of(),
                harvest.doubts().stream()
                        .map(doubt -> new Doubt(doubt.reason(), "Raise 'guided' or 'timeout'."))
                        .toList(),
                harvest.executions());
    }

    private static List<PropertyFailure> examined(Crash crash, CasePlan plan, CheckContext context, Examiner examiner)
            throws IOException, InterruptedException {
        // These would take this JVM down too.
        boolean fatal = crash.kind() == Crash.Kind.EXIT || crash.kind() == Crash.Kind.OUT_OF_MEMORY;
        CasePlan.Start start = new CasePlan.Start("found under coverage guidance", null, crash.input());
        List<PropertyFailure> failures = fatal
                ? List.of()
                : examiner.examine(plan.only(List.of(start), context.deadline().left()))
                        .failures();
        if (!failures.isEmpty()) {
            return failures;
        }
        String message =
                fatal ? crash.headline() : "flaky: " + crash.headline() + " under coverage guidance, and not again";
        return List.of(new PropertyFailure(
                fatal ? PropertyFailure.Kind.EXIT : PropertyFailure.Kind.FLAKY,
                crash.identity(),
                message,
                Map.of("failure", crash.trace()),
                null));
    }
}
