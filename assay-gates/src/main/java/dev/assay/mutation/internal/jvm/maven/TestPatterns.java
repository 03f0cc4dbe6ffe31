package dev.assay.mutation.internal.jvm.maven;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Surefire's {@code includes}, {@code excludes} and {@code test}: globs or {@code %regex[...]}, with {@code #method} and {@code !}. */
final class TestPatterns {
    private static final List<String> USUAL = List.of("Test*", "*Test", "*Tests", "*TestCase");

    /** The class is matched as the path of its class file. */
    private record Rule(Pattern type, Optional<Pattern> method) {
        boolean matchesClass(String className) {
            return type.matcher(className.replace('.', '/') + ".class").matches();
        }

        boolean matches(String className, String name) {
            return matchesClass(className)
                    && method.map(own -> own.matcher(name).matches()).orElse(true);
        }
    }

    private final List<Rule> included = new ArrayList<>();
    private final List<Rule> excluded = new ArrayList<>();

    TestPatterns(List<String> includes, List<String> excludes) {
        for (String pattern : includes.isEmpty() ? USUAL : includes) {
            (pattern.startsWith("!") ? excluded : included).add(parse(pattern.replaceFirst("^!", "")));
        }
        (excludes.isEmpty() && includes.stream().noneMatch(pattern -> pattern.contains("$"))
                        ? List.of("*$*")
                        : excludes)
                .forEach(pattern -> excluded.add(parse(pattern)));
    }

    boolean includesClass(String className) {
        return (included.isEmpty() || included.stream().anyMatch(rule -> rule.matchesClass(className)))
                && excluded.stream().noneMatch(rule -> rule.method().isEmpty() && rule.matchesClass(className));
    }

    /** For a class that is included. */
    boolean includesMethod(String className, String method) {
        return (included.isEmpty() || included.stream().anyMatch(rule -> rule.matches(className, method)))
                && excluded.stream().noneMatch(rule -> rule.matches(className, method));
    }

    private static Rule parse(String pattern) {
        boolean isRegex = pattern.startsWith("%regex[") && pattern.endsWith("]");
        String[] parts =
                (isRegex ? pattern.substring("%regex[".length(), pattern.length() - 1) : pattern).split("#", 2);
        Optional<String> methods = parts.length > 1 ? Optional.of(parts[1]) : Optional.empty();
        if (isRegex) {
            return new Rule(Pattern.compile(parts[0].isEmpty() ? ".*" : parts[0]), methods.map(Pattern::compile));
        }
        String path = parts[0].replaceFirst("\\.(java|class|\\*)$", "").replace('.', '/');
        return new Rule(
                Pattern.compile(regexOf("**/" + (path.isEmpty() ? "*" : path) + ".class")),
                methods.map(names -> Pattern.compile(regexOf(names))));
    }

    private static String regexOf(String glob) {
        return Pattern.compile("\\*\\*/?|.")
                .matcher(glob)
                .replaceAll(part -> Matcher.quoteReplacement(
                        switch (part.group()) {
                            case "**/" -> "(?:.*/)?";
                            case "**" -> ".*";
                            case "*" -> "[^/]*";
                            case "?" -> "[^/]";
                            case "+" -> "|";
                            default -> Pattern.quote(part.group());
                        }));
    }
}
