package dev.assay.mutation.internal.jvm;

import dev.assay.internal.classpath.GradleCommand;
import dev.assay.internal.gate.CheckContext;
import dev.assay.internal.settings.Settings;
import dev.assay.mutation.internal.engine.ChangedLines;
import dev.assay.mutation.internal.engine.MutantOutcome;
import dev.assay.mutation.internal.engine.MutantResult;
import dev.assay.mutation.internal.engine.MutantTally;
import dev.assay.mutation.internal.engine.MutationEngine;
import dev.assay.mutation.internal.engine.MutationKeys;
import dev.assay.mutation.internal.jvm.gradle.GradleBuild;
import dev.assay.mutation.internal.jvm.maven.MavenBuild;
import dev.assay.mutation.internal.jvm.project.TestedModule;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Runs the JUnit tests of a Maven or Gradle project against mutants of its bytecode. */
public final class BytecodeEngine implements MutationEngine {
    private static final Pattern COMPILED = Pattern.compile(".*\\.(java|kt|groovy|scala)");

    /** The project is looked for at once, but compiled only if its code has changed. */
    private interface Build {
        List<TestedModule> run() throws IOException, InterruptedException;
    }

    private final CheckContext context;
    private @Nullable ProjectTests tests;

    public BytecodeEngine(CheckContext context) {
        this.context = context;
    }

    @Override
    public void tryMutants(ChangedLines lines, MutantTally tally) throws IOException, InterruptedException {
        Settings settings = context.settings();
        Build build;
        if (settings.has(MutationKeys.GRADLE)) {
            GradleCommand gradle = GradleCommand.of(MutationKeys.GRADLE, context);
            build = () -> GradleBuild.run(gradle, settings.list(JvmKeys.GRADLE_OPTIONS));
        } else {
            Path pom = MavenBuild.pomOf(MutationKeys.MAVEN, context);
            build = () -> MavenBuild.run(pom, settings.list(JvmKeys.MAVEN_OPTIONS), context);
        }
        if (!lines.mayTouch(file -> COMPILED.matcher(file.toString()).matches())) {
            return;
        }
        List<TestedModule> modules = build.run();
        List<JvmMutant> all = tally.share(new MutantFinder(context, lines).in(modules), JvmMutant::method);
        tally.expect(all.size());
        MutatedClasses classes = new MutatedClasses(all, context);
        for (JvmMutant mutant : all.stream().filter(classes::lacks).toList()) {
            tally.note(mutant.mutant().className() + "." + mutant.mutant().methodName() + " is too large for mutants");
            tally.add(new MutantResult(mutant.shown(), MutantOutcome.DISCARDED, List.of()));
        }
        List<JvmMutant> built =
                all.stream().filter(mutant -> !classes.lacks(mutant)).toList();

        tests = new ProjectTests(context, modules, classes, tally);
        Set<String> unchecked = new HashSet<>();
        tests.tryAll(built.stream().filter(JvmMutant::emptiesMethod).toList()).forEach((mutant, result) -> {
            if (result.outcome() == MutantOutcome.SURVIVED) {
                unchecked.add(mutant.method());
            }
        });
        List<JvmMutant> finer =
                built.stream().filter(mutant -> !mutant.emptiesMethod()).toList();
        List<JvmMutant> worthTrying = finer.stream()
                .filter(mutant -> !unchecked.contains(mutant.method()))
                .toList();
        tally.expect(worthTrying.size() - finer.size());
        tests.tryAll(worthTrying);
    }

    @Override
    public MutantOutcome tryUnchanged() throws IOException, InterruptedException {
        return tests == null ? MutantOutcome.SURVIVED : tests.tryUnchanged();
    }

    @Override
    public void close() throws IOException {
        if (tests != null) {
            tests.close();
        }
    }
}
