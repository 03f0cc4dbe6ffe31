package dev.assay.consumer.internal;

import static java.util.Objects.requireNonNull;

import dev.assay.consumer.internal.gradle.GradleInstallation;
import dev.assay.consumer.internal.install.Installation;
import dev.assay.consumer.internal.install.InstallationByCommand;
import dev.assay.consumer.internal.maven.MavenInstallation;
import dev.assay.consumer.internal.published.LibraryKeys;
import dev.assay.experiment.Experiment;
import dev.assay.internal.gate.CheckContext;
import dev.assay.internal.gate.Gate;
import dev.assay.internal.hosts.AllowedHosts;
import dev.assay.internal.keys.CommonKeys;
import dev.assay.internal.keys.Profile;
import dev.assay.internal.settings.CommandLine;
import dev.assay.internal.settings.Key;
import dev.assay.internal.settings.Settings;
import dev.assay.internal.settings.Types;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** The keys of the consumer gate. */
public final class ConsumerGate implements Gate {
    public static final Key<CommandLine> INSTALL = Key.of(
                    "install", Types.COMMAND, "Installs the package into `PREFIX`.")
            .insteadOf(LibraryKeys.MAVEN);
    public static final Key<CommandLine> USE = Key.of(
            "use", Types.COMMAND, "Builds and runs a user of what is in `PREFIX`. Each run gets an empty `OUT`.");
    public static final Key<Path> USER = Key.of(
            "user", Types.PATH, "A folder in a fresh copy of which `use` and `must-fail` run, outside the tree.");
    public static final Key<List<MustFail>> MUST_FAIL = Key.of(
            "must-fail",
            Types.listOf(MustFail.TYPE),
            "Uses that must fail: each a `run` and the `message` that it prints.");
    public static final Key<Integer> REMOVALS = Key.of(
            "removals",
            Types.integer(1, 100_000),
            "How many installed files the control takes out: by default 12, or 2 under `maven` or `gradle`.");

    private static final List<Key<?>> LIBRARY_ONLY =
            List.of(LibraryKeys.SAMPLES, LibraryKeys.MODULES, LibraryKeys.PROVIDED, LibraryKeys.IGNORE);

    @Override
    public Description describe() {
        return new Description(
                "consumer",
                "Does the package work for its users, once it is installed away from its sources?",
                "--maven .",
                Stream.concat(
                                Stream.of(
                                        LibraryKeys.MAVEN,
                                        LibraryKeys.GRADLE,
                                        INSTALL,
                                        USE,
                                        USER,
                                        MUST_FAIL,
                                        REMOVALS,
                                        LibraryKeys.MAVEN_OPTIONS,
                                        LibraryKeys.GRADLE_OPTIONS),
                                LIBRARY_ONLY.stream())
                        .toList());
    }

    @Override
    public void validate(Settings settings, AllowedHosts hosts) {
        settings.requireOneOf(LibraryKeys.MAVEN, LibraryKeys.GRADLE, INSTALL);
        if (!settings.has(LibraryKeys.MAVEN)) {
            settings.refuse(List.of(LibraryKeys.MAVEN_OPTIONS), "needs 'maven'");
        }
        if (!settings.has(LibraryKeys.GRADLE)) {
            settings.refuse(List.of(LibraryKeys.GRADLE_OPTIONS), "needs 'gradle'");
        }
        if (settings.map(CommonKeys.ENV).containsKey("PREFIX")) {
            throw settings.error(
                    CommonKeys.ENV, "PREFIX must stay Assay's own, since the control takes files out of it");
        }
        if (settings.has(INSTALL)) {
            settings.get(USE);
            settings.refuse(LIBRARY_ONLY, "goes with 'maven' or 'gradle', not with 'install'");
        }
    }

    @Override
    public Duration defaultTimeout(Settings settings, Profile profile) {
        return Duration.ofMinutes(20);
    }

    /** Each removal repeats a use, as do the run with nothing missing and the one with everything missing. */
    @Override
    public Duration controlTime(Settings settings, Duration realRun) {
        return Gate.super.controlTime(settings, realRun).plus(realRun.multipliedBy(removals(settings)));
    }

    static int removals(Settings settings) {
        return settings.find(REMOVALS).orElse(settings.has(INSTALL) ? 12 : 2);
    }

    @Override
    public Experiment<?> experiment(CheckContext context) {
        Path prefix = Path.of(requireNonNull(context.processes().environment().get("PREFIX")));
        Installation installation = context.settings().has(INSTALL)
                ? new InstallationByCommand(context, context.settings().get(INSTALL), prefix)
                : context.settings().has(LibraryKeys.GRADLE)
                        ? new GradleInstallation(context, prefix)
                        : new MavenInstallation(context, prefix);
        return new ConsumerExperiment(context, installation);
    }
}
