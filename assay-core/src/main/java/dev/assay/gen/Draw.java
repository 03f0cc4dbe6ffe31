package dev.assay.gen;

/** Draws values one after another, so that each may depend on those before it. It lasts for one case. */
public interface Draw {
    <T> T from(Gen<T> gen);
}
