package dev.assay.determinism.internal;

import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** The subject: a command, or code in this JVM. */
interface Program {
    /** The names of its modes. A program that declares none has one, whose name is empty. */
    List<String> modes();

    /** Starts the jobs at the same moment, and gives their endings in the same order. */
    List<Ending> runTogether(String label, List<Job> jobs, Duration limit) throws IOException, InterruptedException;
}
