package dev.assay.cli.internal;

import static java.util.Objects.requireNonNull;

import dev.assay.internal.config.ConfigFile;
import dev.assay.internal.config.Overrides;
import dev.assay.internal.config.Suite;
import dev.assay.internal.gate.Definition;
import dev.assay.internal.gate.Profile;
import dev.assay.internal.report.RunFolder;
import dev.assay.internal.result.RunHeader;
import dev.assay.internal.settings.Scope;
import dev.assay.internal.settings.Settings;
import dev.assay.internal.settings.UsageException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * The checks that an invocation defines, with the profile and overrides applied.
 */
record Plan(RunHeader.Invocation invocation, Suite suite) {
    static final String DEFAULT_FILE = "assay.yaml";

    static RunHeader.Invocation ofFile(Session session, String file, List<String> overrides) {
        return new RunHeader.Invocation(session.directory().toString(), file, null, "", overrides);
    }

    /**
     * Reads and checks every definition, whether or not it will run.
     *
     * @throws UsageException at the first mistake
     */
    static Plan of(Session session, RunHeader.Invocation invocation, Profile profile) {
        Path directory = Path.of(invocation.directory());
        String gate = invocation.gate();
        Suite written = gate == null
                ? ConfigFile.read(Path.of(requireNonNull(invocation.file())), directory, session.gates())
                : new Suite(
                        Scope.of(directory),
                        List.of(new Definition(
                                invocation.name(), session.gates().named(gate, ""), Settings.NONE.at(gate))));
        Overrides overrides = new Overrides(
                invocation.overrides(), (check, key) -> gate == null ? "--set " + check + ":" + key : "--" + key);
        overrides.requireChecksOf(written);
        List<Definition> checks = written.checks().stream()
                .map(check -> overrides.applyTo(check.under(profile), written.scope()))
                .toList();
        checks.forEach(
                check -> check.settings().requireAll(check.gate().describe().keys()));
        return new Plan(invocation, new Suite(written.scope(), checks));
    }

    /** The checks of an earlier run, read from where it was started or, if that has gone, from here. */
    static Plan ofEarlier(Session session, RunFolder run, List<String> moreOverrides, Profile profile) {
        RunHeader.Invocation earlier = run.header().invocation();
        if (earlier == null) {
            throw new UsageException(
                    session.shown(run.root()), "is a JUnit run. Use the mvn command in its report, or -Dassay.keep.");
        }
        String directory = Files.isDirectory(Path.of(earlier.directory()))
                ? earlier.directory()
                : session.directory().toString();
        List<String> overrides = Overrides.replacing(earlier.overrides(), moreOverrides);
        return of(
                session,
                new RunHeader.Invocation(directory, earlier.file(), earlier.gate(), earlier.name(), overrides),
                profile);
    }

    Path directory() {
        return suite.scope().directory();
    }
}
