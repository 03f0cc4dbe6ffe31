package dev.assay.junit;

import dev.assay.Check;

/** Runs checks. A test gets one as a parameter. */
public interface Assay {
    /**
     * Runs the check and its control.
     *
     * @throws AssertionError if the verdict is FAIL or VOID; the message starts with that word
     */
    void check(Check<?> check);
}
