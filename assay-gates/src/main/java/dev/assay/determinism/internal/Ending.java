package dev.assay.determinism.internal;

import dev.assay.determinism.internal.output.Artifact;
import dev.assay.experiment.Finding;
import java.util.Optional;

/**
 * How one run ended.
 *
 * @param status the exit status; for code, 1 if it threw
 * @param account to follow the words "a worker": "exited with status 3"
 */
record Ending(Way way, int status, String account, String lastWords, Optional<Artifact> stdout) {
    enum Way {
        EXITED,
        REFUSED,
        CRASHED,
        HUNG
    }

    boolean isAbnormal() {
        return way == Way.CRASHED || way == Way.HUNG;
    }

    boolean isLike(Ending other) {
        return way == other.way && status == other.status;
    }

    Finding finding(String identity, String message) {
        String kind = switch (way) {
            case HUNG -> "timeout";
            case CRASHED -> "crash";
            case EXITED, REFUSED -> "exit-status";
        };
        return Finding.of(kind, identity, message).detail("output", lastWords);
    }
}
