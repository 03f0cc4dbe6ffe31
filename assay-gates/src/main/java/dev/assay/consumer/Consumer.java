package dev.assay.consumer;

import static dev.assay.internal.builder.Builders.adding;
import static dev.assay.internal.builder.Builders.initialise;
import static dev.assay.internal.builder.Builders.lineOf;
import static dev.assay.internal.builder.Builders.putting;
import static dev.assay.internal.builder.Builders.settingsOf;
import static dev.assay.internal.builder.Builders.with;

import dev.assay.Check;
import dev.assay.Command;
import dev.assay.consumer.internal.ConsumerGate;
import dev.assay.consumer.internal.MustFail;
import dev.assay.consumer.internal.published.LibraryKeys;
import dev.assay.internal.settings.Settings;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;

/** A check that a package works for its users once it is installed. */
public final class Consumer extends Check<Consumer> {
    private Consumer(Settings settings) {
        initialise(this, new ConsumerGate(), settings);
    }

    /** Stages the Maven project in this folder, then resolves and loads each module that it publishes. */
    public static Consumer maven(Path project) {
        return new Consumer(Settings.NONE.with(LibraryKeys.MAVEN, project));
    }

    /** The same for the Gradle project in this folder. */
    public static Consumer gradle(Path project) {
        return new Consumer(Settings.NONE.with(LibraryKeys.GRADLE, project));
    }

    /** A command that installs the package into {@code PREFIX}. It needs a {@link #use}. */
    public static Consumer install(Command install) {
        return new Consumer(Settings.NONE.with(ConsumerGate.INSTALL, lineOf(install)));
    }

    /** Builds and runs a user of what is in {@code PREFIX}. Each run gets an empty {@code OUT}. */
    public Consumer use(Command use) {
        return with(this, ConsumerGate.USE, lineOf(use));
    }

    /** A folder with the user's sources. Its commands then run in a fresh copy of it, outside the tree. */
    public Consumer user(Path folder) {
        return with(this, ConsumerGate.USER, folder);
    }

    /** A use that must fail, and print the message. */
    public Consumer mustFail(Command use, String message) {
        return adding(this, ConsumerGate.MUST_FAIL, List.of(new MustFail(lineOf(use), message)));
    }

    /** How many installed files the control takes out, one at a time. */
    public Consumer removals(int count) {
        return with(this, ConsumerGate.REMOVALS, count);
    }

    /** Arguments for the Maven build, such as {@code -Prelease}. */
    public Consumer mavenOptions(String... options) {
        return adding(this, LibraryKeys.MAVEN_OPTIONS, List.of(options));
    }

    /** Arguments for the Gradle build, such as {@code -Pversion=1.0}. */
    public Consumer gradleOptions(String... options) {
        return adding(this, LibraryKeys.GRADLE_OPTIONS, List.of(options));
    }

    /** Java files or folders of them, each compiled against all the published modules and run. */
    public Consumer samples(Path... samples) {
        return adding(this, LibraryKeys.SAMPLES, List.of(samples));
    }

    /** Samples that must need only this one module. */
    public Consumer samples(String artifactId, Path... samples) {
        return module(artifactId, module -> module.adding(LibraryKeys.SAMPLES, List.of(samples)));
    }

    /** Pins the Java module name of a published jar. */
    public Consumer moduleName(String artifactId, String name) {
        return module(artifactId, module -> module.with(LibraryKeys.NAME, name));
    }

    /** Pins the packages that a published jar exports. */
    public Consumer exports(String artifactId, String... packages) {
        return module(artifactId, module -> module.adding(LibraryKeys.EXPORTS, List.of(packages)));
    }

    /** What the package's users are meant to bring themselves, each as {@code GROUP:ARTIFACT:VERSION}. */
    public Consumer provided(String... coordinates) {
        return adding(this, LibraryKeys.PROVIDED, List.of(coordinates));
    }

    /** Classes or packages that are not loaded, and that may be missing. */
    public Consumer ignore(String... names) {
        return adding(this, LibraryKeys.IGNORE, List.of(names));
    }

    private Consumer module(String artifactId, UnaryOperator<Settings> change) {
        Settings module = settingsOf(this).map(LibraryKeys.MODULES).getOrDefault(artifactId, Settings.NONE);
        return putting(this, LibraryKeys.MODULES, artifactId, change.apply(module));
    }
}
