package dev.assay.contract.internal.values;

/** How many optional members and items a value has. */
public enum Fullness {
    MINIMAL,
    RANDOM,
    MAXIMAL
}
