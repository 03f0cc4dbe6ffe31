package dev.assay.consumer.internal.published;

import dev.assay.internal.settings.Key;
import dev.assay.internal.settings.Settings;
import dev.assay.internal.settings.Types;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The consumer gate's keys for a Maven or Gradle project. */
public final class LibraryKeys {
    public static final Key<Path> MAVEN = Key.of("maven", Types.PATH, "The folder of a Maven project to stage.");
    public static final Key<List<String>> MAVEN_OPTIONS =
            Key.of("maven-options", Types.listOf(Types.TEXT), "Arguments for the Maven build, such as `-Prelease`.");
    public static final Key<Path> GRADLE = Key.of("gradle", Types.PATH, "The folder of a Gradle project to stage.")
            .insteadOf(MAVEN);
    public static final Key<List<String>> GRADLE_OPTIONS = Key.of(
            "gradle-options", Types.listOf(Types.TEXT), "Arguments for the Gradle build, such as `-Pversion=1.0`.");
    public static final Key<List<Path>> SAMPLES = Key.of(
            "samples", Types.listOf(Types.PATH), "Java files, or folders of them, to compile against it and run.");
    public static final Key<String> NAME = Key.of("name", Types.TEXT, "Its Java module name.");
    public static final Key<List<String>> EXPORTS =
            Key.of("exports", Types.listOf(Types.TEXT), "All the packages that it exports.");
    public static final Key<Map<String, Settings>> MODULES = Key.of(
            "modules",
            Types.mapOf(Types.TEXT
                    .map(name -> Settings.NONE.with(NAME, name))
                    .or(Types.group(List.of(NAME, EXPORTS, SAMPLES)))),
            "Modules that must be published, by artifact id: a module name, or `name`, `exports` and `samples`.");
    public static final Key<List<String>> PROVIDED = Key.of(
            "provided",
            Types.listOf(Types.TEXT)
                    .where(
                            all -> all.stream().allMatch(each -> each.matches("[\\w.-]+:[\\w.-]+:[\\w.+-]+")),
                            "GROUP:ARTIFACT:VERSION"),
            "What users are meant to bring themselves, as `GROUP:ARTIFACT:VERSION`.");
    public static final Key<List<String>> IGNORE =
            Key.of("ignore", Types.listOf(Types.TEXT), "Classes or packages that are not loaded, and may be missing.");

    private LibraryKeys() {}
}
