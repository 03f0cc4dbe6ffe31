package dev.assay.determinism.internal;

import dev.assay.determinism.internal.output.Artifact;
import dev.assay.determinism.internal.output.Explanation;
import dev.assay.determinism.internal.output.Output;
import dev.assay.experiment.Finding;
import java.util.Optional;

/** Turns the differences between an output and its reference into findings. */
final class Differences {
    static final String DIFFERENT = "difference";
    static final String STRAY = "stray";

    private Differences() {}

    /**
     * The finding for one path.
     *
     * @param cause what tells this difference from others in the same file
     * @param when to start the message, such as "from run to run"
     */
    static Finding at(
            String name, Output expected, Output actual, String cause, String when, Explanations explanations) {
        Optional<Artifact> one = expected.get(name);
        Optional<Artifact> other = actual.get(name);
        String identity = cause + "\n" + name;
        if (one.isEmpty()) {
            return Finding.of(STRAY, identity, when + ", there is a stray file, " + name);
        }
        if (other.isEmpty()) {
            return Finding.of("missing", identity, when + ", " + name + " is missing");
        }
        Explanation how = explanations.of(one.get(), other.get());
        return Finding.of(DIFFERENT, identity, when + ", " + Seen.shown(name) + " differs " + how.summary())
                .detail("diff", how.diff());
    }
}
