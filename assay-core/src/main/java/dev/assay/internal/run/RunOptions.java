package dev.assay.internal.run;

import dev.assay.internal.files.Caches;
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
 * @param history the ledger, unless it is turned off
 */
public record RunOptions(Path directory, HostRule hosts, Optional<Path> replay, Optional<Path> history) {
    private static final long QUICK_SEED = 1;

    /** Options that keep no history. */
    public RunOptions(Path directory, HostRule hosts, Optional<Path> replay) {
        this(directory, hosts, replay, Optional.empty());
    }

    /** The ledger that a user's choice stands for: a file, {@code off}, or by default one beside the run folders. */
    public static Optional<Path> historyFor(Optional<String> choice, Path typedIn, Path directory) {
        return choice.filter("off"::equalsIgnoreCase).isPresent()
                ? Optional.empty()
                : choice.map(typedIn::resolve)
                        .or(() -> Optional.of(Caches.home(directory).resolve("history.jsonl")));
    }

    /** A drawn seed stays below 2^31, so that it is short to type and exact in any JSON reader. */
    public static long seedFor(Profile profile) {
        return profile == Profile.QUICK
                ? QUICK_SEED
                : ThreadLocalRandom.current().nextInt(2, Integer.MAX_VALUE);
    }
}
