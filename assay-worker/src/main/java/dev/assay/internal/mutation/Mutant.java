package dev.assay.internal.mutation;

import dev.assay.internal.text.Text;

/**
 * One fault that can be planted.
 *
 * @param method its name and descriptor. A planted throw has only the name, and goes in every overload.
 * @param ordinal its place among the method's mutants of this operator
 * @param change for people: what the method now does, such as "returns false instead of true"
 * @param place for people: the file and line, or else the class
 */
public record Mutant(
        String className, String method, MutationOperator operator, int ordinal, String change, String place) {
    /** What Kotlin adds to the name of a function that takes a value class, or is called with default arguments. */
    private static final String KOTLINS_ENDING = "(-(impl|[\\w-]{7}))?(\\$default|\\$suspendImpl)?$";

    /** The method is given as {@code com.acme.Codec.decode}. */
    static Mutant throwFrom(String method) {
        int dot = method.lastIndexOf('.');
        return new Mutant(
                method.substring(0, dot),
                method.substring(dot + 1),
                MutationOperator.THROW,
                0,
                "a throw planted",
                method.substring(method.lastIndexOf('.', dot - 1) + 1).replaceFirst(KOTLINS_ENDING, ""));
    }

    /** It stays the same when lines move, or when another method of the class is edited. */
    public String id() {
        return className + "." + method + ":" + Text.word(operator) + ":" + ordinal;
    }

    /** The same as comparing ids, and cheaper. */
    public boolean isSameAs(Mutant other) {
        return ordinal == other.ordinal
                && operator == other.operator
                && method.equals(other.method)
                && className.equals(other.className);
    }

    /** To follow the word "caught" or "missed". */
    public String description() {
        return operator == MutationOperator.THROW
                ? change + " in " + place
                : methodName() + ": " + change + ", in " + place;
    }

    /** What becomes of a result is known only once one has been seen. */
    Mutant describedAs(String seenChange) {
        return new Mutant(className, method, operator, ordinal, seenChange, place);
    }

    /** For people, such as "decode" or "the constructor". */
    public String methodName() {
        return method.substring(0, method.indexOf('('))
                .replaceFirst("<init>|constructor-impl", "the constructor")
                .replaceFirst(KOTLINS_ENDING, "")
                .replaceFirst("^([^$]+)\\$lambda\\$.*", "a lambda of $1")
                .replaceFirst("lambda\\$(.*)\\$\\d+", "a lambda of $1");
    }
}
