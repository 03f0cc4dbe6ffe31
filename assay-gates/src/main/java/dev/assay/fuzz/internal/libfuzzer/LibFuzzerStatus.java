package dev.assay.fuzz.internal.libfuzzer;

import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Follows the status lines that libFuzzer prints, such as {@code #512 NEW cov: 40 ft: 61}. */
public final class LibFuzzerStatus implements Consumer<String> {
    private static final Pattern STATUS =
            Pattern.compile("#(\\d{1,18})\\s+\\w+\\s+(?:cov: (\\d{1,9}) )?(?:ft: (\\d{1,9}) )?.*");
    private static final Pattern FINAL_COUNT = Pattern.compile("stat::number_of_executed_units: (\\d{1,18})");

    private volatile long executions;
    private volatile int edges;
    private volatile int features;
    private volatile boolean finished;

    @Override
    public void accept(String line) {
        Matcher status = STATUS.matcher(line);
        if (status.matches()) {
            executions = Long.parseLong(status.group(1));
            edges = status.group(2) == null ? 0 : Integer.parseInt(status.group(2));
            features = status.group(3) == null ? 0 : Integer.parseInt(status.group(3));
        } else if (status.usePattern(FINAL_COUNT).reset().matches()) {
            finished = true;
            executions = Long.parseLong(status.group(1));
        }
    }

    public long executions() {
        return executions;
    }

    /** Whether libFuzzer printed its final figures, as it does at the end of a run and after a crash. */
    public boolean hasFinished() {
        return finished;
    }

    public int edges() {
        return edges;
    }

    /** Edges, each counted once for every range of hit counts that it has shown. */
    public int features() {
        return features;
    }
}
