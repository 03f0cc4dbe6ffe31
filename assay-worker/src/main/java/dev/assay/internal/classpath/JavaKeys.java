package dev.assay.internal.classpath;

import dev.assay.internal.settings.Key;
import dev.assay.internal.settings.Template;
import dev.assay.internal.settings.Types;
import java.util.List;

/** Keys that the gates with a worker JVM share. */
public final class JavaKeys {
    public static final Key<List<Template>> CLASSPATH = Key.of(
            "classpath",
            Types.listOf(Types.TEXT.map(Template::new)),
            "Folders, jars, globs, `.java` files, a `pom.xml` or `build.gradle(.kts)`, or `maven:GROUP:ARTIFACT:VERSION`.");
    public static final Key<List<String>> JVM_OPTIONS =
            Key.of("jvm-options", Types.listOf(Types.TEXT), "Options for the worker JVM.");
    public static final Key<List<String>> SUBJECT = Key.of(
            "subject", Types.listOf(Types.TEXT), "The packages or classes under test, where faults are planted.");

    private JavaKeys() {}
}
