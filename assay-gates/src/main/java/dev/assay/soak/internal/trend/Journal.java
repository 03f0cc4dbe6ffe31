package dev.assay.soak.internal.trend;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Samples in a file, so that those of a subject in this JVM do not themselves make its heap grow. */
public final class Journal {
    private static final List<Kind> KINDS = List.of(Kind.values());

    private final Path file;
    private int samples;

    public Journal(Path file) {
        this.file = file;
    }

    public void add(long cycle, List<Level> levels) throws IOException {
        try (DataOutputStream out =
                new DataOutputStream(new BufferedOutputStream(new FileOutputStream(file.toFile(), true)))) {
            out.writeLong(cycle);
            out.writeInt(levels.size());
            for (Level level : levels) {
                out.writeByte(KINDS.indexOf(level.kind()));
                out.writeUTF(level.name());
                out.writeLong(level.value());
            }
        }
        samples++;
    }

    /** Levels of one series in one sample add up, and a series that a sample leaves out is at 0. */
    public Timeline read() throws IOException {
        long[] cycles = new long[samples];
        Map<Series, long[]> values = new HashMap<>();
        if (samples == 0) {
            return new Timeline(cycles, values);
        }

        try (DataInputStream in = new DataInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
            for (int sample = 0; sample < samples; sample++) {
                cycles[sample] = in.readLong();
                for (int left = in.readInt(); left > 0; left--) {
                    Series series = new Series(KINDS.get(in.readByte()), in.readUTF());
                    values.computeIfAbsent(series, added -> new long[samples])[sample] += in.readLong();
                }
            }
        }
        return new Timeline(cycles, values);
    }
}
