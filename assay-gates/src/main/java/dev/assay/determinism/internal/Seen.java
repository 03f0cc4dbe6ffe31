package dev.assay.determinism.internal;

import static java.util.Objects.requireNonNull;

import dev.assay.determinism.internal.output.Output;
import java.util.List;
import java.util.Map;

/**
 * What the runs of a determinism check produced.
 *
 * @param references the run of each mode alone
 * @param apart the runs that each had a folder of their own
 * @param explanations how files differ, where there were few enough to explain
 */
record Seen(
        Map<String, Run> references,
        List<Run> apart,
        List<Shared> shared,
        List<Probe> probes,
        Explanations explanations,
        List<String> notes) {

    /** The name under which standard output is compared, which no file has. */
    static final String STDOUT = "/stdout";

    record Run(Job job, Ending ending, Output files) {
        /** The files and standard output. */
        Output all() {
            return ending.stdout().map(stdout -> files.with(STDOUT, stdout)).orElse(files);
        }
    }

    /** One cohort that wrote to one folder. The workers' own files are empty. */
    record Shared(List<Run> workers, Output files) {}

    /**
     * A run that was made while Assay held the locks.
     *
     * @param written the paths that it changed
     */
    record Probe(String mode, Ending ending, List<String> written, List<String> removedLocks) {}

    Run reference(String mode) {
        return requireNonNull(references.get(mode));
    }

    Seen onlyApart(Run run) {
        return new Seen(references, List.of(run), List.of(), List.of(), explanations, notes);
    }

    Seen onlyShared(Shared cohort) {
        return new Seen(references, List.of(), List.of(cohort), List.of(), explanations, notes);
    }

    static String shown(String name) {
        return name.equals(STDOUT) ? "stdout" : name;
    }

    static String inMode(String mode) {
        return mode.isEmpty() ? "" : " in mode " + mode;
    }
}
