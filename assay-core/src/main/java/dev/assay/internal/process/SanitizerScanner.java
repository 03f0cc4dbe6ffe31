package dev.assay.internal.process;

import dev.assay.internal.text.Text;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Picks sanitizer reports out of a process's output. */
final class SanitizerScanner implements Consumer<String> {
    private static final int MAX_REPORTS = 100;
    private static final Pattern HEADER = Pattern.compile(
            "(?:==\\d++== ?ERROR|==\\d++==WARNING(?=: Memory)|WARNING(?=: Thread)): (\\w+Sanitizer): (.*)");
    private static final Pattern UNDEFINED = Pattern.compile("([^\\s:]++:\\d++):\\d++: runtime error: (.*)");
    private static final Pattern FRAME = Pattern.compile("\\s*+#\\d++ (?:0x\\p{XDigit}++ )?(?:in )?\\s*+(.*)");
    private static final Pattern RUNTIME_FRAME =
            Pattern.compile("^(?:__(?:[almt]san|ubsan|sanitizer|interceptor)|_*interceptor_|operator (?:new|delete)"
                    + "|(?:malloc|calloc|realloc|free|strn?dup|mem(?:cpy|move|set|cmp)|strn?(?:len|cpy|cat|cmp))\\b)"
                    + "|libsanitizer|compiler-rt|lib[almt]san");

    private final Set<SanitizerReport> reports = new LinkedHashSet<>();
    private @Nullable SanitizerReport awaitingFrame;

    @Override
    public void accept(String line) {
        if (reports.size() >= MAX_REPORTS) {
            return;
        }
        if (line.contains("Sanitizer: ")) {
            Matcher header = HEADER.matcher(line);
            if (header.find()) {
                settle("");
                awaitingFrame = new SanitizerReport(header.group(1), kind(header.group(2)), "");
            }
        } else if (line.contains(": runtime error: ")) {
            Matcher undefined =
                    UNDEFINED.matcher(line.substring(line.lastIndexOf(' ', line.indexOf(": runtime error: ")) + 1));
            if (undefined.matches()) {
                reports.add(new SanitizerReport(
                        "UndefinedBehaviorSanitizer", kind(undefined.group(2)), location(undefined.group(1))));
            }
        } else if (awaitingFrame != null) {
            Matcher frame = FRAME.matcher(line);
            if (frame.matches() && !RUNTIME_FRAME.matcher(frame.group(1)).find()) {
                settle(location(frame.group(1)));
            }
        }
    }

    List<SanitizerReport> reports() {
        settle("");
        return List.copyOf(reports);
    }

    private void settle(String frame) {
        if (awaitingFrame != null) {
            reports.add(new SanitizerReport(awaitingFrame.tool(), awaitingFrame.kind(), frame));
            awaitingFrame = null;
        }
    }

    /** The defect without the addresses and values that change from run to run. */
    private static String kind(String description) {
        return description
                .replaceFirst("(?: on | \\(|:|, ).*", "")
                .replaceAll("0x\\p{XDigit}++|-?\\b\\d[\\d.e+]*+", "N")
                .strip();
    }

    /** The function, file name and line, without the folders, columns and build ids that differ between builds. */
    private static String location(String frame) {
        return Text.shortened(frame, 400)
                .replaceAll(" \\(BuildId: \\w+\\)", "")
                .replaceFirst("(:\\d+)(?::\\d+)?(?: \\(\\S+\\))?$", "$1")
                .replaceFirst("(^| |\\()\\.*/.*/", "$1");
    }
}
