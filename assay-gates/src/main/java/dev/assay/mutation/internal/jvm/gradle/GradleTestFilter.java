package dev.assay.mutation.internal.jvm.gradle;

import dev.assay.mutation.internal.jvm.worker.TestMessages;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Which methods a test task runs. In a pattern, {@code *} is any text, and a capital at the start stands for a class's
 * simple name.
 *
 * @param asked the patterns of {@code --tests}, which narrow those that the build includes
 */
record GradleTestFilter(
        List<String> included,
        List<String> excluded,
        List<String> asked,
        List<String> engines,
        List<String> excludedEngines) {
    /** The method may lie in a class within the one in which it was found, or above it. */
    boolean includes(String foundIn, TestMessages.TestMethod test) {
        List<String> names = Stream.of(foundIn, test.className())
                .flatMap(type -> Stream.of(
                        type,
                        type.replaceFirst("\\$.*", ""),
                        type + "." + test.method(),
                        type + "." + test.method().replaceFirst("\\[.*", "")))
                .toList();
        Predicate<String> matches = pattern -> matches(pattern, names);
        Predicate<String> runsIt = engine -> test.id().startsWith("[engine:" + engine + "]");
        return admits(included, matches)
                && admits(asked, matches)
                && admits(engines, runsIt)
                && excluded.stream().noneMatch(matches)
                && excludedEngines.stream().noneMatch(runsIt);
    }

    private static boolean admits(List<String> choices, Predicate<String> fits) {
        return choices.isEmpty() || choices.stream().anyMatch(fits);
    }

    private static boolean matches(String pattern, List<String> names) {
        boolean isSimple = !pattern.isEmpty() && Character.isUpperCase(pattern.charAt(0));
        String regex = Stream.of(pattern.split("\\*", -1)).map(Pattern::quote).collect(Collectors.joining(".*"));
        return names.stream()
                .anyMatch(Pattern.compile((isSimple ? "(.*\\.)?" : "") + regex).asMatchPredicate());
    }
}
