package dev.assay.internal.result;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a run was asked to do, as {@code run.json} holds it.
 *
 * @param owner tells the processes of one run, such as a build's forks, from those of an earlier run
 * @param invocation absent under JUnit
 * @param shard absent unless the run is one part of a whole
 */
public record RunHeader(
        int format,
        String owner,
        long seed,
        String profile,
        String started,
        @Nullable Invocation invocation,
        @Nullable Shard shard) {

    public RunHeader {
        Present.require(owner, profile, started);
    }

    /**
     * Enough of a command line to define its checks again.
     *
     * @param directory where it was typed
     * @param file the config as it was typed, or absent for the one-check form
     * @param gate present for the one-check form
     * @param overrides each {@code CHECK:KEY=VALUE}
     */
    public record Invocation(
            String directory,
            @Nullable String file,
            @Nullable String gate,
            String name,
            List<String> overrides) {
        public Invocation {
            Present.require(directory, name, overrides, gate == null ? file : gate);
        }
    }
}
