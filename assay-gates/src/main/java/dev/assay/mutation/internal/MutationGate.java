package dev.assay.mutation.internal;

import dev.assay.experiment.Experiment;
import dev.assay.internal.classpath.JavaKeys;
import dev.assay.internal.edits.EditKeys;
import dev.assay.internal.gate.CheckContext;
import dev.assay.internal.gate.Gate;
import dev.assay.internal.gate.Spreading;
import dev.assay.internal.git.GitRepository;
import dev.assay.internal.hosts.AllowedHosts;
import dev.assay.internal.keys.Profile;
import dev.assay.internal.settings.Settings;
import dev.assay.mutation.internal.engine.MutationKeys;
import dev.assay.mutation.internal.jvm.BytecodeEngine;
import dev.assay.mutation.internal.jvm.JvmKeys;
import dev.assay.mutation.internal.source.SourceEngine;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The mutation gate, which picks an engine by its keys. */
public final class MutationGate implements Gate {
    /** For the build and the runs with no mutant, on top of {@code duration}. */
    private static final Duration TIME_TO_PREPARE = Duration.ofMinutes(20);

    @Override
    public Description describe() {
        return new Description(
                "mutation",
                "Would any of your tests fail if these lines were wrong?",
                "--maven . --since main",
                List.of(
                        MutationKeys.MAVEN,
                        JvmKeys.MAVEN_OPTIONS,
                        MutationKeys.GRADLE,
                        JvmKeys.GRADLE_OPTIONS,
                        JvmKeys.MUTATORS,
                        JavaKeys.SUBJECT,
                        JavaKeys.JVM_OPTIONS,
                        EditKeys.SOURCES,
                        EditKeys.BUILD,
                        MutationKeys.RUN,
                        MutationKeys.SINCE,
                        MutationKeys.MIN_CAUGHT,
                        MutationKeys.DURATION,
                        Spreading.SPREAD));
    }

    @Override
    public void validate(Settings settings, AllowedHosts hosts) {
        settings.requireOneOf(MutationKeys.MAVEN, MutationKeys.GRADLE, EditKeys.SOURCES);
        if (!settings.has(MutationKeys.MAVEN)) {
            settings.refuse(List.of(JvmKeys.MAVEN_OPTIONS), "needs 'maven'");
        }
        if (!settings.has(MutationKeys.GRADLE)) {
            settings.refuse(List.of(JvmKeys.GRADLE_OPTIONS), "needs 'gradle'");
        }
        if (settings.has(EditKeys.SOURCES)) {
            settings.get(MutationKeys.RUN);
            settings.refuse(
                    List.of(JvmKeys.MUTATORS, JavaKeys.SUBJECT, JavaKeys.JVM_OPTIONS),
                    "is for 'maven' or 'gradle', and does not go with 'sources'");
        } else {
            settings.refuse(List.of(MutationKeys.RUN, EditKeys.BUILD), "needs 'sources'");
        }
    }

    @Override
    public void validateIn(Path directory, Settings settings) {
        if (settings.has(MutationKeys.SINCE)) {
            GitRepository.requireMergeBase(directory, settings, MutationKeys.SINCE);
        }
    }

    @Override
    public Duration defaultTimeout(Settings settings, Profile profile) {
        return settings.get(MutationKeys.DURATION).plus(TIME_TO_PREPARE);
    }

    @Override
    public Optional<Spreading> spreading() {
        return Optional.of(new MutationSpreading());
    }

    @Override
    public Experiment<?> experiment(CheckContext context) {
        return new MutationExperiment(
                context,
                context.settings().has(EditKeys.SOURCES) ? new SourceEngine(context) : new BytecodeEngine(context));
    }
}
