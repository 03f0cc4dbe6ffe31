package benchmarks.bench;

import dev.assay.bench.Bench;
import dev.assay.junit.Assay;
import dev.assay.junit.AssayTest;
import example.bench.Churn;

/** The checks as a user writes them. */
final class Lambdas {
    static final int ROUNDS = 10_000;
    static final int MORE_ROUNDS = 10_600;

    @AssayTest
    void unchanged(Assay assay) {
        assay.check(against(ROUNDS, ROUNDS));
    }

    @AssayTest
    void slower(Assay assay) {
        assay.check(against(ROUNDS, MORE_ROUNDS));
    }

    private static Bench against(int baseline, int candidate) {
        return Bench.of(() -> Churn.rounds(candidate))
                .against(() -> Churn.rounds(baseline))
                .maxSlowdown("3%");
    }
}
