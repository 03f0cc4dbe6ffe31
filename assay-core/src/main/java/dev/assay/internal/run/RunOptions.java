package dev.assay.internal.run;

import dev.assay.internal.gate.HostRule;
import dev.assay.internal.gate.Profile;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/**
 * What a front door decides for a whole run.
 *
 * @param directory where commands run
 * @param replay a saved finding to run in place of the check's usual work
 */
public record RunOptions(Path directory, HostRule hosts, Optional<Path> replay) {
    private static final long QUICK_SEED = 1;

    /** A drawn seed stays below 2^31, so that it is short to type and exact in any JSON reader. */
    public static long seedFor(Profile profile) {
        return profile == Profile.QUICK
                ? QUICK_SEED
                : ThreadLocalRandom.current().nextInt(2, Integer.MAX_VALUE);
    }
}
