package dev.assay.internal.gate;

import dev.assay.Command;
import dev.assay.internal.process.Child;
import dev.assay.internal.process.Exit;
import dev.assay.internal.process.Launch;
import dev.assay.internal.process.SanitizerReport;
import dev.assay.internal.result.Exhibit;
import dev.assay.internal.service.RunningService;
import dev.assay.internal.service.ServiceSpec;
import dev.assay.internal.settings.Settings;
import dev.assay.internal.settings.Template;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What the runner gives a gate for one check. Processes and scratch folders last until the check ends. */
public interface Context {
    String name();

    /** The check's settings, with the profile and {@code --set} applied. */
    Settings settings();

    Profile profile();

    /** Derived from the run's seed and the check's name, so other checks never change it. */
    long seed();

    /** Where commands run, and what relative paths start from. */
    Path directory();

    /** What is left of the check's timeout. The clock starts again for each control. */
    Duration timeLeft();

    Duration timeout();

    /** Gives the check its whole timeout again, after work that is not the subject's, such as a download. */
    void restartClock();

    /** The saved finding to run, and nothing else, if this is a replay. */
    Optional<Path> replay();

    /** How to reach the same check from another JVM, if it was written in Java. */
    Optional<Caller> caller();

    HostRule hosts();

    /** The check's service, which is ready by the time that the gate runs. */
    Optional<RunningService> service();

    /** Starts a further service, such as a baseline, and waits until it is ready. It stops with the check's own. */
    RunningService startService(ServiceSpec spec) throws IOException, InterruptedException;

    /** The variables that every process gets on top of Assay's own: {@code env}, {@code PORT}, {@code OUT} and so on. */
    Map<String, String> environment();

    String expand(Template template);

    /** A launch with the check's directory, environment and remaining time. The label names its logs. */
    Launch launch(String label, Command command);

    Child start(Launch launch) throws IOException;

    default Exit run(Launch launch) throws IOException, InterruptedException {
        try (Child child = start(launch)) {
            return child.await();
        }
    }

    /** The sanitizer reports of the gate's processes that have ended. Those that it does not take become findings. */
    List<SanitizerReport> takeReports();

    /** A new, empty folder. */
    Path scratch(String label) throws IOException;

    /** The check's place in the run folder, for logs and dumps. */
    Path logs() throws IOException;

    /** An untracked folder that lasts from run to run. Checks that pass the same name share it. */
    Path cache(String name) throws IOException;

    /** Says how long work is going. It is cheap to call, from any thread. */
    void progress(String status);

    /** Adds a table or chart to the report. Those from a control are dropped. */
    void exhibit(Exhibit exhibit);
}
