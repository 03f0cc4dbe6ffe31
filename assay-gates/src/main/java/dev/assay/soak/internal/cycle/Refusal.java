package dev.assay.soak.internal.cycle;

/** A service did not serve a cycle. Assay's own stack trace would add nothing to the message. */
final class Refusal extends Exception {
    private final String identity;
    private final String detail;

    Refusal(String identity, String message, String detail) {
        super(message);
        this.identity = identity;
        this.detail = detail;
    }

    Halted in(String cycle) {
        return new Halted("cycle", identity, cycle + " failed: " + getMessage(), detail);
    }
}
