package dev.assay.experiment;

/**
 * Why a run with no finding proves nothing.
 *
 * @param reason one line on what went wrong
 * @param remedy what the user should change
 */
public record Doubt(String reason, String remedy) {}
