package dev.assay.load.internal.drive;

import dev.assay.internal.settings.Settings;
import dev.assay.internal.settings.UsageException;
import dev.assay.load.internal.script.Endpoint;
import dev.assay.load.internal.script.Script;
import dev.assay.load.internal.script.Sources;
import dev.assay.load.internal.wire.Dialer;
import java.util.concurrent.atomic.AtomicLong;

/**
 * What is sent to one service.
 *
 * @param turns how far through the script its generators have come, so that the next does not repeat their rows
 */
public record Traffic(Script script, Dialer dialer, AtomicLong turns) {
    /**
     * Reads and encodes the requests, and sends nothing.
     *
     * @throws UsageException if they cannot be used
     */
    public static Traffic of(Settings settings, Endpoint endpoint, Sources sources, long seed) {
        Script script = new Script(settings, endpoint, sources, seed);
        return new Traffic(script, new Dialer(settings, endpoint, script, sources.directory()), new AtomicLong());
    }
}
