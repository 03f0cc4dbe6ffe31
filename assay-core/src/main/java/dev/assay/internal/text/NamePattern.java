package dev.assay.internal.text;

import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A dotted name that also stands for all below it, and in which {@code *} is any text. */
public final class NamePattern {
    private final String text;
    private final Pattern pattern;

    public NamePattern(String text) {
        this.text = text;
        this.pattern = Pattern.compile(
                Arrays.stream(text.split("\\*+", -1)).map(Pattern::quote).collect(Collectors.joining(".*"))
                        + "(?:[.$\\[].*)?",
                Pattern.DOTALL);
    }

    public boolean matches(String name) {
        return pattern.matcher(name).matches();
    }

    @Override
    public String toString() {
        return text;
    }
}
