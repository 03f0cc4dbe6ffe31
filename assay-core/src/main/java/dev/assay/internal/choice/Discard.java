package dev.assay.internal.choice;

/** Abandons a case that is outside the domain of the test. It is an error so that a test's own catch lets it by. */
public final class Discard extends Error {
    /** The reason follows the word "because". */
    public Discard(String reason) {
        super(reason, null, false, false);
    }
}
