package dev.assay.internal.files;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Expands {@code *}, {@code ?} and {@code **} in a path. */
public final class Globs {
    private Globs() {}

    public static boolean isGlob(String text) {
        return text.contains("*") || text.contains("?");
    }

    /** What exists and matches, in a stable order. */
    public static List<Path> matches(Path pattern) throws IOException {
        Path absolute = pattern.toAbsolutePath();
        List<String> names = new ArrayList<>();
        absolute.forEach(name -> names.add(name.toString()));
        return matches(requireNonNull(absolute.getRoot()), names);
    }

    /** The same for a pattern that is not a valid path everywhere: Windows allows no {@code *} in one. */
    public static List<Path> matches(Path directory, String pattern) throws IOException {
        String[] names = pattern.split("[/" + Pattern.quote(File.separator) + "]", -1);
        int plain = (int) Arrays.stream(names).takeWhile(name -> !isGlob(name)).count();
        String start = Arrays.stream(names, 0, plain).map(name -> name + "/").collect(Collectors.joining());
        return matches(directory.resolve(start).normalize(), List.of(names).subList(plain, names.length));
    }

    private static List<Path> matches(Path start, List<String> names) throws IOException {
        List<Path> found = Files.exists(start) ? List.of(start) : List.of();
        for (String name : names) {
            Set<Path> next = new TreeSet<>();
            for (Path folder : found) {
                next.addAll(step(folder, name));
            }
            found = List.copyOf(next);
        }
        return found;
    }

    private static List<Path> step(Path folder, String name) throws IOException {
        if (!isGlob(name)) {
            return Files.exists(folder.resolve(name)) ? List.of(folder.resolve(name)) : List.of();
        }
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        if (name.equals("**")) {
            try (Stream<Path> below = Files.walk(folder)) {
                return below.toList();
            }
        }
        // Brackets and braces are ordinary letters of a name here.
        try (DirectoryStream<Path> children =
                Files.newDirectoryStream(folder, name.replaceAll("[\\[\\]{}\\\\]", "\\\\$0"))) {
            List<Path> found = new ArrayList<>();
            children.forEach(found::add);
            return found;
        }
    }
}
