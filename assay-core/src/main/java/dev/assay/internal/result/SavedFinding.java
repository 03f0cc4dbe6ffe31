package dev.assay.internal.result;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A finding in a report.
 *
 * @param input the file that repeats it, relative to the run folder
 * @param known the user's reason for accepting it
 */
public record SavedFinding(
        String id,
        String kind,
        String message,
        Map<String, String> details,
        @Nullable String input,
        String rerun,
        @Nullable String known) {

    public SavedFinding {
        Present.require(id, kind, message, details, rerun);
    }

    public SavedFinding repeatedBy(String command) {
        return new SavedFinding(id, kind, message, details, input, command, known);
    }
}
