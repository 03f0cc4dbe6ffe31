package dev.assay.contract.internal.model;

/**
 * A constraint that a value breaks.
 *
 * @param rule which constraint, in a word that stays the same from value to value
 * @param problem to follow the path, such as "is above the maximum of 10"
 */
public record Violation(MemberPath path, String rule, String problem) {
    /** What tells this violation from others of the same operation. */
    public String cause() {
        return path.generalised() + " " + rule;
    }

    @Override
    public String toString() {
        return path + " " + problem;
    }
}
