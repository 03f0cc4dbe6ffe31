package dev.assay.contract.internal.model;

/** Bounds on a length: code points of text, bytes of a blob, items of a list or members of a structure. */
public record Size(int min, int max) {
    public static final Size ANY = new Size(0, Integer.MAX_VALUE);

    public boolean isBounded() {
        return max != Integer.MAX_VALUE;
    }

    public Size and(Size other) {
        return new Size(/* min= */ Math.max(min, other.min), /* max= */ Math.min(max, other.max));
    }
}
