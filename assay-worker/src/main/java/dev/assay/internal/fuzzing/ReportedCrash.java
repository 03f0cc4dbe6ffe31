package dev.assay.internal.fuzzing;

import dev.assay.experiment.Finding;
import dev.assay.internal.secrets.Secrets;
import dev.assay.internal.text.Formats;
import java.util.Arrays;

/**
 * One cause of failure, with the input that shows it best.
 *
 * @param shown the same input, as a recipe if it was made by repeating slices
 * @param history how it came to be that size, such as "reduced from 202"
 */
public record ReportedCrash(Crash crash, RepeatedInput shown, String history) {
    public static ReportedCrash of(Crash crash, String history) {
        return new ReportedCrash(crash, RepeatedInput.none(crash.input()), history);
    }

    public Finding finding(Secrets secrets) {
        if (crash.origin() == Crash.Origin.NO_INPUT) {
            return crash.finding(crash.headline() + ", with no one input to blame")
                    .detail("trace", crash.trace());
        }
        String source = size() == 0 ? "an empty" : "a " + Formats.count(size()) + "-byte";
        String about = Formats.count(size(), "byte") + (history.isEmpty() ? "" : ", " + history);
        // Cut into values, a secret could no longer be recognised.
        boolean asValues = !crash.values().isEmpty() && Arrays.equals(secrets.mask(crash.input()), crash.input());
        String text = asValues ? String.join("\n", crash.values()) + "\n" : shown.describe(secrets) + "  ";
        return crash.finding(crash.headline() + ", from " + source + " input")
                .detail("input", text + "(" + about + ")")
                .detail("trace", crash.trace())
                .input(crash.input());
    }

    int size() {
        return crash.input().length;
    }
}
