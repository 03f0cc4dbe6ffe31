package dev.assay.internal.service;

import dev.assay.experiment.Inconclusive;
import dev.assay.experiment.Judgement;
import dev.assay.internal.result.Exhibit;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.ServiceLoader;
import java.util.function.Consumer;

/** The agent in the JVM of a service that names its subject. It rewrites classes, so another module provides it. */
public interface ServiceAgent {
    /** The variable through which every JVM takes further options. */
    String OPTIONS = "JAVA_TOOL_OPTIONS";

    static ServiceAgent load() {
        return ServiceLoader.load(ServiceAgent.class, ServiceAgent.class.getClassLoader())
                .findFirst()
                .orElseThrow(() ->
                        new Inconclusive("a service's 'subject' needs assay-worker", "Add it to the class path."));
    }

    /** Writes the agent into an empty folder, and gives the JVM options that attach it. */
    String install(Path folder, List<String> subject) throws IOException;

    /**
     * For a service that has become ready. Its probes stay until a check starts.
     *
     * @throws Inconclusive if no JVM has the agent
     */
    void endStartUp(RunningService service) throws IOException;

    /** A check that measures starts with no probes, and puts them in for a run of their own. */
    void startCheck(RunningService service, boolean probed) throws IOException;

    /** Adds what the check has reached. */
    Judgement withCoverage(Judgement judgement, RunningService service, Consumer<Exhibit> exhibits);
}
