package dev.assay.property.internal;

import static java.util.Objects.requireNonNull;

import dev.assay.experiment.Inconclusive;
import dev.assay.internal.choice.ChoiceSource;
import dev.assay.internal.choice.Discard;
import dev.assay.internal.choice.RecordedChoices;
import dev.assay.internal.choice.Shrinker;
import dev.assay.internal.text.Formats;
import dev.assay.internal.text.Text;
import dev.assay.internal.text.ValueFormatter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a case that failed into a report: it checks that the failure repeats, shrinks it, and puts it into words. */
final class FailureReporter {
    record Verdict(PropertyFailure failure, Throwable cause) {}

    private static final int REPEATS = 2;
    private static final int MAX_HEADLINE_VALUE = 80;

    /** While a hang is shrunk, a case that takes this long is taken to hang. The full limit then confirms the result. */
    private static final Duration SHORT_PATIENCE = Duration.ofMillis(60);

    private final PropertyDefinition definition;
    private final CasePlan plan;
    private final HangWatchdog watchdog;
    private final Duration shrinkLimit;
    private final List<String> drawn = new ArrayList<>();
    private boolean leakedThread;

    FailureReporter(PropertyDefinition definition, CasePlan plan, HangWatchdog watchdog, Duration shrinkLimit) {
        this.definition = definition;
        this.plan = plan;
        this.watchdog = watchdog;
        this.shrinkLimit = shrinkLimit;
    }

    Verdict report(CaseLoop.Suspect suspect) throws InterruptedException {
        RecordedChoices original = suspect.recording();
        CaseError thrown = suspect.thrown();
        if (original == null) {
            return verdict(
                    thrown,
                    false,
                    Map.of("value", suspect.shown() + "  (" + suspect.origin() + ")"),
                    suspect.shown(),
                    null);
        }
        boolean hangs = thrown.error() instanceof HangWatchdog.Hung;
        leakedThread |= thrown.error() instanceof HangWatchdog.Hung hung && !hung.ended();
        boolean mustRepeat = !hangs && definition.kind() != PropertyDefinition.Kind.CONCURRENT;
        drawn.clear();
        if (hangs && isInGenerator(thrown)) {
            return verdict(
                    thrown, false, Map.of("value", "none: a generator hung in " + suspect.origin()), "", original);
        }
        boolean flaky = mustRepeat && !repeatsAlways(original, thrown);
        String first = shown(original);
        if (flaky || leakedThread || shrinkLimit.isZero()) {
            return verdict(thrown, flaky, Map.of("value", first + "  (" + suspect.origin() + ")"), first, original);
        }
        return shrunk(suspect, original, first, mustRepeat);
    }

    /** Runs a recorded case, and gives what it threw if that is the same failure. */
    Optional<CaseError> repeat(RecordedChoices recording, CaseError expected) throws InterruptedException {
        ChoiceSource source = ChoiceSource.replaying(recording);
        drawn.clear();
        source.listen(value -> drawn.add("drew " + ValueFormatter.of(value)));
        try {
            return attempt(source.draw(definition.arguments()), plan.hangLimit())
                    .filter(thrown -> isSame(thrown, expected));
        } catch (Discard discard) {
            return Optional.empty();
        }
    }

    private Verdict shrunk(CaseLoop.Suspect suspect, RecordedChoices original, String first, boolean mustRepeat)
            throws InterruptedException {
        AtomicReference<CaseError> latest = new AtomicReference<>(suspect.thrown());
        Shrinker.Shrunk shrunk =
                Shrinker.shrink(original, definition.arguments(), values -> failsAgain(values, latest), shrinkLimit);
        boolean hangs = suspect.thrown().error() instanceof HangWatchdog.Hung;
        boolean changed = !shrunk.recording().equals(original);
        Optional<CaseError> confirmed =
                changed ? repeat(shrunk.recording(), suspect.thrown()) : Optional.of(suspect.thrown());
        if (!changed || (confirmed.isEmpty() && hangs)) {
            return verdict(
                    suspect.thrown(), false, Map.of("value", first + "  (" + suspect.origin() + ")"), first, original);
        }
        String smallest = shown(shrunk.recording());
        Map<String, String> values = new LinkedHashMap<>();
        values.put("value", smallest + (shrunk.finished() ? "" : "  (shrinking reached its time limit)"));
        values.put("first", Text.shortened(first, 1_000) + "  (" + suspect.origin() + ")");
        return verdict(
                confirmed.orElse(requireNonNull(latest.get())),
                mustRepeat && confirmed.isEmpty(),
                values,
                smallest,
                shrunk.recording());
    }

    private boolean failsAgain(CaseArguments values, AtomicReference<CaseError> latest) {
        CaseError expected = requireNonNull(latest.get());
        boolean hangs = expected.error() instanceof HangWatchdog.Hung;
        try {
            Optional<CaseError> same = leakedThread
                    ? Optional.empty()
                    : attempt(values, hangs ? SHORT_PATIENCE : plan.hangLimit())
                            .filter(thrown -> isSame(thrown, expected));
            same.filter(thrown -> thrown.error().getStackTrace().length > 0).ifPresent(latest::set);
            return same.isPresent();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Inconclusive("cut short: it was interrupted", "Run it again.");
        }
    }

    private boolean repeatsAlways(RecordedChoices recording, CaseError expected) throws InterruptedException {
        for (int round = 0; round < REPEATS; round++) {
            if (repeat(recording, expected).isEmpty()) {
                return false;
            }
        }
        return true;
    }

    private Optional<CaseError> attempt(CaseArguments values, Duration limit) throws InterruptedException {
        try {
            return watchdog.run(limit, () -> CaseError.by(definition, values), () -> {});
        } catch (HangWatchdog.Hung hung) {
            leakedThread |= !hung.ended();
            return Optional.of(CaseError.of(hung));
        }
    }

    /** The values are made again, since the test may have changed those that it was given. */
    private String shown(RecordedChoices recording) {
        try {
            String values = ChoiceSource.replaying(recording)
                    .draw(definition.arguments())
                    .shown();
            return Stream.concat(values.lines(), drawn.stream()).collect(Collectors.joining("\n"));
        } catch (Discard discard) {
            return "unknown, since the generators gave another value the second time";
        }
    }

    private Verdict verdict(
            CaseError thrown,
            boolean flaky,
            Map<String, String> values,
            String value,
            @Nullable RecordedChoices recording) {
        boolean hangs = thrown.error() instanceof HangWatchdog.Hung;
        String brief = Text.shortened(value.replace("\n", ", "), MAX_HEADLINE_VALUE);
        String headline = hangs ? "no result after " + Formats.duration(plan.hangLimit()) : thrown.headline();
        String message = (flaky ? "flaky: it failed, and then passed on the same value: " : "")
                + headline
                + (brief.isEmpty() ? "" : ", for " + brief);
        Map<String, String> details = new LinkedHashMap<>(values);
        details.put(
                hangs ? "stuck" : "failure",
                hangs
                        ? thrown.trace().lines().skip(1).map(String::strip).collect(Collectors.joining("\n"))
                        : thrown.trace());
        PropertyFailure.Kind kind =
                hangs ? PropertyFailure.Kind.HANG : flaky ? PropertyFailure.Kind.FLAKY : thrown.kind();
        String input = recording == null ? null : recording.text() + "# " + Text.line(brief) + "\n";
        return new Verdict(
                new PropertyFailure(kind, hangs ? "" : thrown.identity(), message, details, input), thrown.error());
    }

    private static boolean isInGenerator(CaseError hang) {
        return Arrays.stream(hang.error().getStackTrace())
                .anyMatch(frame -> frame.getClassName().equals(CaseLoop.class.getName())
                        && frame.getMethodName().equals("generate"));
    }

    /** Where a hang is seen to spin varies from look to look, so any two are the same. */
    private static boolean isSame(CaseError thrown, CaseError expected) {
        return thrown.error() instanceof HangWatchdog.Hung
                ? expected.error() instanceof HangWatchdog.Hung
                : thrown.isSameAs(expected);
    }
}
