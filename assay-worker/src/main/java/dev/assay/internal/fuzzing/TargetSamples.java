package dev.assay.internal.fuzzing;

import java.nio.file.Path;
import java.util.List;

/** The inputs and the words that a target itself names, as a test that was written for Jazzer does. */
public record TargetSamples(List<Path> files, List<byte[]> inputs, List<byte[]> words) {
    public static final TargetSamples NONE = new TargetSamples(List.of(), List.of(), List.of());
}
