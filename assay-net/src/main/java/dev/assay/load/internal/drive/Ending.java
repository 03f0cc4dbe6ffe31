package dev.assay.load.internal.drive;

/** The ways in which a request can end. */
enum Ending {
    SUCCESS,
    WRONG,
    ERROR,
    TIMEOUT
}
