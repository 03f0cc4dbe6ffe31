package dev.assay.mutation.internal.jvm;

import dev.assay.internal.mutation.Mutant;
import dev.assay.internal.mutation.MutationOperator;
import dev.assay.mutation.internal.engine.MutatedLine;
import java.nio.file.Path;

/**
 * A mutant that is built into its class.
 *
 * @param number turns it on
 * @param classes the folder that its class was compiled to
 */
record JvmMutant(int number, Mutant mutant, Path classes, MutatedLine shown) {
    /** Tells its method from all others of the project. */
    String method() {
        return shown.file() + " " + mutant.className() + "." + mutant.method();
    }

    /** Whether it leaves something undone, which an earlier run in the same JVM may have done already. */
    boolean omitsAnEffect() {
        return emptiesMethod()
                || mutant.operator() == MutationOperator.CALL
                || mutant.operator() == MutationOperator.STORE;
    }

    boolean emptiesMethod() {
        return mutant.operator() == MutationOperator.EMPTY;
    }
}
