package dev.assay.contract.internal.binding;

/** The Java code has nothing that corresponds to a part of the model. */
public final class Unbound extends RuntimeException {
    public Unbound(String reason) {
        super(reason, null, false, false);
    }
}
