package dev.assay.internal.platform;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** The CPU time of a process's children that have ended, without which a server that forks would seem to use none. */
public final class EndedChildren {
    /** Of {@code cutime}, counting from the field after the command's name. {@code cstime} follows it. */
    private static final int USER_TICKS = 13;

    private static final long MILLIS_PER_TICK = 10;

    private EndedChildren() {}

    /** Zero if the process has ended, and on systems other than Linux, which do not tell. */
    public static Duration cpuOf(long pid) {
        if (!Platform.isLinux()) {
            return Duration.ZERO;
        }
        try {
            String stat = Files.readString(Path.of("/proc", Long.toString(pid), "stat"), ISO_8859_1);
            String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ");
            long ticks = Long.parseLong(fields[USER_TICKS]) + Long.parseLong(fields[USER_TICKS + 1]);
            return Duration.ofMillis(ticks * MILLIS_PER_TICK);
        } catch (IOException ended) {
            return Duration.ZERO;
        }
    }
}
