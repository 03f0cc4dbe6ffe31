package dev.assay.cli.internal;

import dev.assay.internal.result.Verdict;

/** What the command exits with. */
final class ExitCode {
    static final int PASSED = 0;
    static final int FAILED = 1;
    static final int WRONG_USAGE = 2;
    static final int VOID = 3;

    private ExitCode() {}

    static int of(Verdict verdict) {
        return switch (verdict) {
            case PASS -> PASSED;
            case FAIL -> FAILED;
            case VOID -> VOID;
        };
    }
}
