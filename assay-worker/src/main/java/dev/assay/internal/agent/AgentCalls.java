package dev.assay.internal.agent;

import dev.assay.internal.coverage.LineCoverage;
import dev.assay.internal.mutation.CoveredMutant;
import dev.assay.internal.mutation.Mutant;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** What Assay can ask of the JVM that runs the subject. Each call has at most one argument, and all fit in JSON. */
interface AgentCalls {
    /** How often each method was entered, by names such as {@code com.acme.Codec.decode}, first come first. */
    record Entries(Map<String, Integer> byMethod) {}

    record ReachedMutants(List<CoveredMutant> likeliestFirst) {}

    record Texts(List<String> constants) {}

    /** How many of the subject's classes are loaded. */
    int subjectClasses() throws IOException;

    /** Whether the line probes have seen any method of the subject run in this check. */
    boolean hasRunSubject() throws IOException;

    /** What has run so far counts as reached in every check. */
    void endStartUp() throws IOException;

    /** Forgets what earlier checks reached. */
    void startCheck() throws IOException;

    void probeLines() throws IOException;

    /** Whether there have been line probes at any time in this check. */
    boolean wasProbed() throws IOException;

    /** Takes out every probe and fault. */
    void restore() throws IOException;

    /** What the line probes have seen since this was last asked. */
    RequestTrace takeTrace() throws IOException;

    /** The same, as counts. */
    Entries takeEntries() throws IOException;

    /** The text constants in the methods that this check has reached, less those that were given before. */
    Texts takeTexts() throws IOException;

    LineCoverage coverage() throws IOException;

    void plant(MethodFault fault) throws IOException;

    /** Starts to learn which requests reach which mutants, in the classes that this check has run. */
    void surveyMutants() throws IOException;

    /** Comes before each request of that survey, and before each that meets a mutant. */
    void startRequest() throws IOException;

    ReachedMutants reachedMutants() throws IOException;

    void plantMutant(Mutant mutant) throws IOException;

    /** Takes out the fault or the mutant, and says whether it had run. */
    boolean unplant() throws IOException;

    /** The capacity of all direct and mapped buffers, in bytes. */
    long directMemory() throws IOException;
}
