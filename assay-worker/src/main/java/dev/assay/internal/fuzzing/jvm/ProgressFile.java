package dev.assay.internal.fuzzing.jvm;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;

/** A worker's counts and current input, in a mapped file, so that they outlive it however it dies. */
record ProgressFile(ByteBuffer content) {
    static final int MAX_STAGES = 30;

    private static final int EXECUTIONS = 0;
    private static final int LENGTH = 8;
    private static final int EDGES = 12;
    private static final int STAGES = 16;
    private static final int INPUT = STAGES + 8 * MAX_STAGES;

    /** The worker's side. A repaired input may be longer than the longest that is mutated. */
    static ProgressFile map(Path file, int maxInput) throws IOException {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            return new ProgressFile(channel.map(FileChannel.MapMode.READ_WRITE, 0, INPUT + 2L * maxInput + 4096));
        }
    }

    /** The engine's side, which is a copy, since Windows cannot delete a file that is mapped. */
    static ProgressFile read(Path file, boolean withInput) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(withInput ? Integer.MAX_VALUE : INPUT);
            return new ProgressFile(ByteBuffer.wrap(Arrays.copyOf(bytes, Math.max(INPUT, bytes.length))));
        }
    }

    void starting(byte[] input) {
        int length = Math.min(input.length, content.capacity() - INPUT);
        content.putLong(EXECUTIONS, executions() + 1).putInt(LENGTH, length).put(INPUT, input, 0, length);
    }

    void covering(int edges) {
        content.putInt(EDGES, edges);
    }

    int edges() {
        return content.getInt(EDGES);
    }

    void entering(int stage) {
        content.putLong(STAGES + 8 * stage, reached(stage) + 1);
    }

    long reached(int stage) {
        return content.getLong(STAGES + 8 * stage);
    }

    long executions() {
        return content.getLong(EXECUTIONS);
    }

    /** The input as it was before the target could change it. */
    byte[] input() {
        byte[] input = new byte[content.getInt(LENGTH)];
        content.get(INPUT, input);
        return input;
    }
}
