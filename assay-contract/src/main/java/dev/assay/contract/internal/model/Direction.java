package dev.assay.contract.internal.model;

/** Which way a message travels. */
public enum Direction {
    REQUEST,
    RESPONSE
}
