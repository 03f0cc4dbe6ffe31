package dev.assay.internal.platform;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** How many threads wanted a processor over the last minute. */
public final class LoadAverage {
    private LoadAverage() {}

    /** Nothing on Windows, which keeps none. */
    public static Optional<Double> read() {
        if (Platform.isLinux()) {
            // The management classes take tens of milliseconds to load.
            try {
                return Optional.of(Double.valueOf(
                        Files.readString(Path.of("/proc/loadavg")).split(" ")[0]));
            } catch (IOException hidden) {
                return Optional.empty();
            }
        }
        return Optional.of(ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage())
                .filter(load -> load >= 0);
    }
}
