package dev.assay.mutation.internal.engine;

import dev.assay.internal.settings.CommandLine;
import dev.assay.internal.settings.Key;
import dev.assay.internal.settings.Types;
import java.nio.file.Path;
import java.time.Duration;

/** The keys of the mutation gate that no other gate has. */
public final class MutationKeys {
    public static final Key<Path> MAVEN = Key.of(
            "maven",
            Types.PATH,
            "The folder of a Maven project, whose JUnit tests are run against mutants of its classes.");
    public static final Key<Path> GRADLE =
            Key.of("gradle", Types.PATH, "The same for a Gradle project.").insteadOf(MAVEN);
    public static final Key<CommandLine> RUN =
            Key.of("run", Types.COMMAND, "Runs the tests of `sources`. A status other than 0 is a catch.");
    public static final Key<String> SINCE = Key.of(
            "since",
            Types.TEXT,
            "A git branch, tag or commit. Only lines that changed since the merge base with it get mutants.");
    public static final Key<Double> MIN_CAUGHT = Key.of(
                    "min-caught",
                    Types.SHARE.where(share -> share <= 1, "at most 100%"),
                    "The share of the mutants that the tests must catch.")
            .orElse("100%");
    public static final Key<Duration> DURATION = Key.of(
                    "duration",
                    Types.POSITIVE_DURATION.where(time -> time.toDays() <= 365, "at most 365d"),
                    "How long to try mutants. A run that does not get through them all cannot pass.")
            .orElse("10m");

    private MutationKeys() {}
}
