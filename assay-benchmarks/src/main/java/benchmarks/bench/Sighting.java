package benchmarks.bench;

import dev.assay.internal.result.Verdict;

/**
 * One comparison by one tool.
 *
 * @param noise how the busy loops ran
 * @param slower whether the candidate really does 6% more work
 */
record Sighting(
        String noise, String subject, String tool, boolean slower, Verdict verdict, double ratio, double seconds) {
    static final double LIMIT = 1.03;

    /** A peer gives no verdict, so its ratio is held to the limit as it stands. */
    static Verdict verdictOn(double ratio) {
        return ratio > LIMIT ? Verdict.FAIL : Verdict.PASS;
    }

    String group() {
        return String.join(" | ", noise, subject, tool, slower ? "6% slower" : "unchanged");
    }
}
