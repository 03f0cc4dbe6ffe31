package dev.assay.soak.internal.cycle;

/** The subject cannot go on. */
public final class Halted extends Exception {
    private final Failure failure;

    public Halted(String kind, String identity, String message, String detail) {
        this(new Failure(kind, identity, message, detail));
    }

    public Halted(Failure failure) {
        super(failure.message());
        this.failure = failure;
    }

    public Failure failure() {
        return failure;
    }
}
