package dev.assay.internal.mutation;

import java.nio.file.Path;
import java.util.List;

/** Marks a JVM in which the {@code mutation} gate runs a project's tests, some of which may be Assay's own. */
public final class MutationGateJvm {
    private static final String PROPERTY = "assay.mutation.worker";

    private MutationGateJvm() {}

    /** The checks that run there keep their reports and history out of the project, and each is a run by itself. */
    public static List<String> options(Path runFolder) {
        return List.of(
                "-D" + PROPERTY + "=true",
                "-Dassay.out=" + runFolder,
                "-Dassay.history=off",
                "-Dassay.allow-empty=true");
    }

    public static boolean isCurrent() {
        return Boolean.getBoolean(PROPERTY);
    }
}
