package dev.assay.classpath;

import static dev.assay.internal.builder.Builders.adding;
import static dev.assay.internal.builder.Builders.initialise;
import static dev.assay.internal.builder.Builders.with;

import dev.assay.Check;
import dev.assay.classpath.internal.ClasspathGate;
import dev.assay.internal.classpath.JavaKeys;
import dev.assay.internal.settings.Settings;
import dev.assay.internal.settings.Template;
import java.util.Arrays;
import java.util.List;

/** A check that no class has different bytes in two places on a class path. */
public final class Classpath extends Check<Classpath> {
    /** What a {@code pom.xml} or {@code build.gradle} stands for. */
    public enum Scope {
        /** What the project ships. */
        RUNTIME,
        /** All that its tests see. */
        TEST
    }

    private Classpath(Settings settings) {
        initialise(this, new ClasspathGate(), settings);
    }

    /** The running test's own class path and module path: test output, main output and every dependency. */
    public static Classpath ofThisTest() {
        return new Classpath(Settings.NONE.with(ClasspathGate.OF_CALLER, true));
    }

    /** Folders, jars, globs, a build file of Maven or Gradle, or {@code maven:GROUP:ARTIFACT:VERSION}, in the order of loading. */
    public static Classpath of(String... entries) {
        return new Classpath(Settings.NONE.with(
                JavaKeys.CLASSPATH, Arrays.stream(entries).map(Template::new).toList()));
    }

    /** The default is {@link Scope#TEST}. */
    public Classpath scope(Scope scope) {
        return with(this, ClasspathGate.SCOPE, ClasspathGate.Scope.valueOf(scope.name()));
    }

    /** Accepts conflicts in these classes, packages or jars. In each, {@code *} is any text. */
    public Classpath allow(String... names) {
        return adding(this, ClasspathGate.ALLOW, List.of(names));
    }
}
