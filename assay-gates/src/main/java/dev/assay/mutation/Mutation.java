package dev.assay.mutation;

import static dev.assay.internal.builder.Builders.adding;
import static dev.assay.internal.builder.Builders.initialise;
import static dev.assay.internal.builder.Builders.lineOf;
import static dev.assay.internal.builder.Builders.with;

import dev.assay.Check;
import dev.assay.Command;
import dev.assay.internal.classpath.JavaKeys;
import dev.assay.internal.edits.EditKeys;
import dev.assay.internal.settings.Settings;
import dev.assay.mutation.internal.MutationGate;
import dev.assay.mutation.internal.engine.MutationKeys;
import dev.assay.mutation.internal.jvm.JvmKeys;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** A check that plants small bugs in your code, one at a time, and requires your own tests to notice each. */
public final class Mutation extends Check<Mutation> {
    private Mutation(Settings settings) {
        initialise(this, new MutationGate(), settings);
    }

    /** Runs the JUnit tests of the Maven project in this folder against mutants of its classes. */
    public static Mutation maven(Path project) {
        return new Mutation(Settings.NONE.with(MutationKeys.MAVEN, project.toAbsolutePath()));
    }

    /** The same for the Gradle project in this folder. */
    public static Mutation gradle(Path project) {
        return new Mutation(Settings.NONE.with(MutationKeys.GRADLE, project.toAbsolutePath()));
    }

    /** Runs a test command against edits to source files in any language. A path may be a folder or a glob. */
    public static Mutation of(Command run, String... sources) {
        return new Mutation(Settings.NONE.with(MutationKeys.RUN, lineOf(run)).with(EditKeys.SOURCES, List.of(sources)));
    }

    /** Builds the scratch copy after each edit. An edit that does not build is discarded. */
    public Mutation build(Command command) {
        return with(this, EditKeys.BUILD, lineOf(command));
    }

    /** Keeps to these packages or classes of the Maven or Gradle project. */
    public Mutation subject(String... packagesOrClasses) {
        return adding(this, JavaKeys.SUBJECT, List.of(packagesOrClasses));
    }

    /** Arguments for Maven, such as {@code -Pslow}. */
    public Mutation mavenOptions(String... options) {
        return adding(this, JvmKeys.MAVEN_OPTIONS, List.of(options));
    }

    /** Arguments for {@code gradle test}, such as {@code --tests=Price*}. */
    public Mutation gradleOptions(String... options) {
        return adding(this, JvmKeys.GRADLE_OPTIONS, List.of(options));
    }

    /** Keeps to these kinds of mutant in the Maven or Gradle project, such as {@code boundary}. */
    public Mutation mutators(String... kinds) {
        return adding(this, JvmKeys.MUTATORS, List.of(kinds));
    }

    public Mutation jvmOptions(String... options) {
        return adding(this, JavaKeys.JVM_OPTIONS, List.of(options));
    }

    /** Keeps to the lines that changed since the merge base with this branch, tag or commit. */
    public Mutation since(String ref) {
        return with(this, MutationKeys.SINCE, ref);
    }

    /** The share of the mutants that the tests must catch, from 0 to 1. By default it is all. */
    public Mutation minCaught(double share) {
        return with(this, MutationKeys.MIN_CAUGHT, share);
    }

    /** How long to try mutants. A run that does not get through them all cannot pass. */
    public Mutation duration(Duration limit) {
        return with(this, MutationKeys.DURATION, limit);
    }
}
