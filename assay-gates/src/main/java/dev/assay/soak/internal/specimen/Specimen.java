package dev.assay.soak.internal.specimen;

import dev.assay.soak.internal.cycle.Halted;
import dev.assay.soak.internal.cycle.Span;
import dev.assay.soak.internal.cycle.Tally;
import dev.assay.soak.internal.trend.Kind;
import dev.assay.soak.internal.trend.Level;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Something that runs cycles and can be sampled between them. */
public interface Specimen extends AutoCloseable {
    /** Runs at least one cycle, and gives the totals so far. */
    Tally run(Span span) throws Halted, InterruptedException;

    /** Waits for the gauges that must return at the end. */
    void settle() throws Halted, InterruptedException;

    /** Every level, after a full collection if there is a JVM. */
    List<Level> sample() throws Halted, InterruptedException;

    Footprint footprint() throws Halted, InterruptedException;

    /** What its threads, descriptors or processes are, one entry each. It is empty where that is not known. */
    List<String> inventory(Kind kind) throws Halted, InterruptedException;

    /** Writes the live objects to a new file, if it can. */
    void dumpHeap(Path file) throws Halted, InterruptedException;

    @Override
    void close() throws IOException;
}
