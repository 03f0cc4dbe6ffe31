package dev.assay.mutation.internal.jvm;

import dev.assay.internal.mutation.MutationOperator;
import dev.assay.internal.settings.Key;
import dev.assay.internal.settings.Settings;
import dev.assay.internal.settings.Types;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The mutation gate's keys for a Maven or Gradle project. */
public final class JvmKeys {
    private static final List<String> USUAL = List.of("empty", "condition", "boundary", "arithmetic", "call", "return");
    private static final List<String> ALL =
            Stream.concat(USUAL.stream(), Stream.of("constant", "store")).toList();

    public static final Key<List<String>> MAVEN_OPTIONS = Key.of(
            "maven-options", Types.listOf(Types.TEXT), "Arguments for Maven, such as `-Pslow` or `-Dtest=Price*`.");
    public static final Key<List<String>> GRADLE_OPTIONS = Key.of(
            "gradle-options",
            Types.listOf(Types.TEXT),
            "Arguments for `gradle test`, such as `-Pslow` or `--tests=Price*`.");
    public static final Key<List<String>> MUTATORS = Key.of(
            "mutators",
            Types.listOf(Types.TEXT)
                    .where(kinds -> !kinds.isEmpty() && ALL.containsAll(kinds), "some of " + String.join(", ", ALL)),
            "The kinds of mutant under `maven` or `gradle`. By default it is all but `constant` and `store`.");

    private JvmKeys() {}

    static Set<MutationOperator> operators(Settings settings) {
        return settings.find(MUTATORS).orElse(USUAL).stream()
                .map(kind -> MutationOperator.valueOf(kind.toUpperCase(Locale.ROOT)))
                .collect(Collectors.toSet());
    }
}
