package dev.assay.classpath.internal;

import dev.assay.experiment.Experiment;
import dev.assay.internal.classpath.JavaKeys;
import dev.assay.internal.gate.CheckContext;
import dev.assay.internal.gate.Gate;
import dev.assay.internal.hosts.AllowedHosts;
import dev.assay.internal.settings.Key;
import dev.assay.internal.settings.Settings;
import dev.assay.internal.settings.Types;
import java.io.IOException;
import java.util.List;

/** The keys of the classpath gate. */
public final class ClasspathGate implements Gate {
    public static final Key<List<String>> ALLOW = Key.of(
            "allow",
            Types.listOf(Types.TEXT),
            "Classes, packages or jar names whose conflicts are accepted. `*` is any text.");

    public enum Scope {
        RUNTIME,
        TEST
    }

    public static final Key<Scope> SCOPE = Key.of(
                    "scope",
                    Types.choice(Scope.class),
                    "What a build file stands for: all that its tests see, or with `runtime` only what it ships.")
            .orElse("test");

    public static final Key<Boolean> OF_CALLER =
            Key.<Boolean>code("this test's class path").insteadOf(JavaKeys.CLASSPATH);

    @Override
    public Description describe() {
        return new Description(
                "classpath",
                "Does any class have different bytes in two places on the class path?",
                "--classpath target/classes --classpath 'lib/*.jar'",
                List.of(JavaKeys.CLASSPATH, SCOPE, ALLOW));
    }

    @Override
    public void validate(Settings settings, AllowedHosts hosts) {
        settings.requireOneOf(JavaKeys.CLASSPATH, OF_CALLER);
        if (settings.get(SCOPE) == Scope.RUNTIME && !settings.has(JavaKeys.CLASSPATH)) {
            throw settings.error(
                    SCOPE,
                    "a test's own class path has test scope; name the pom.xml or build.gradle under 'classpath'");
        }
    }

    @Override
    public Experiment<?> experiment(CheckContext context) throws IOException {
        return new ClasspathExperiment(context);
    }
}
