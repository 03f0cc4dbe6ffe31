package dev.assay.property.internal.laws;

import dev.assay.internal.text.Text;
import dev.assay.internal.text.ValueFormatter;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The first place at which two values differ. Arrays, and objects with no equals of their own, go by their contents. */
final class FirstDifference {
    private static final int CONTEXT = 16;

    /** Hex cannot be masked, so fewer bytes are shown than the shortest secret has. */
    private static final int BYTES_SHOWN = 3;

    private final IdentityHashMap<Object, Object> comparing = new IdentityHashMap<>();

    private FirstDifference() {}

    /** Throws what JUnit would, if it is there, so that an IDE offers its diff. */
    static void requireNone(String complaint, @Nullable Object expected, @Nullable Object actual) {
        Optional<String> difference = between(expected, actual);
        if (difference.isEmpty()) {
            return;
        }
        String message = complaint + difference.get();
        AssertionError failure;
        try {
            failure = Class.forName("org.opentest4j.AssertionFailedError")
                    .asSubclass(AssertionError.class)
                    .getConstructor(String.class, Object.class, Object.class)
                    .newInstance(message, ValueFormatter.of(expected), ValueFormatter.of(actual));
        } catch (ReflectiveOperationException noJUnit) {
            failure = new AssertionError(message);
        }
        throw failure;
    }

    static Optional<String> between(@Nullable Object expected, @Nullable Object actual) {
        return Objects.deepEquals(expected, actual)
                ? Optional.empty()
                : new FirstDifference().find("", expected, actual);
    }

    @SuppressWarnings("ReferenceEquality") // A pair that is met again is a cycle.
    private Optional<String> find(String path, @Nullable Object expected, @Nullable Object actual) {
        if (Objects.deepEquals(expected, actual)) {
            return Optional.empty();
        }
        if (expected == null || actual == null) {
            return whole(path, expected, actual);
        }
        return comparing.put(expected, actual) == actual ? Optional.empty() : inside(path, expected, actual);
    }

    private Optional<String> inside(String path, Object expected, Object actual) {
        if (expected instanceof String first && actual instanceof String second) {
            int at = Arrays.mismatch(first.toCharArray(), second.toCharArray());
            return said(path + (path.isEmpty() ? "" : ", ") + "char " + at, around(first, at), around(second, at));
        }
        if (expected instanceof byte[] first && actual instanceof byte[] second) {
            int at = Arrays.mismatch(first, second);
            return said(path + (path.isEmpty() ? "" : ", ") + "byte " + at, from(first, at), from(second, at));
        }
        if (expected instanceof List<?> first && actual instanceof List<?> second) {
            return elements(path, first, second);
        }
        if (expected instanceof Map<?, ?> first
                && actual instanceof Map<?, ?> second
                && first.keySet().equals(second.keySet())) {
            return entries(first, second, key -> path + "[" + ValueFormatter.of(key) + "]");
        }
        return expected.getClass() == actual.getClass()
                ? ofOneClass(path, expected, actual)
                : whole(path, expected, actual);
    }

    private Optional<String> ofOneClass(String path, Object expected, Object actual) {
        if (expected.getClass().isArray()) {
            return elements(path, ValueFormatter.elements(expected), ValueFormatter.elements(actual));
        }
        if (expected instanceof Optional<?> first
                && actual instanceof Optional<?> second
                && first.isPresent()
                && second.isPresent()) {
            return find(path, first.get(), second.get());
        }
        Optional<Map<String, @Nullable Object>> fields = ValueFormatter.fields(expected);
        if (fields.isEmpty()) {
            return whole(path, expected, actual);
        }
        Optional<String> inFields =
                entries(fields.get(), ValueFormatter.fields(actual).orElseThrow(), name -> path + "." + name);
        boolean byContents = expected instanceof Record || ValueFormatter.inherits(expected, "equals", Object.class);
        return byContents ? inFields : inFields.or(() -> whole(path, expected, actual));
    }

    private Optional<String> elements(String path, List<?> expected, List<?> actual) {
        return IntStream.range(0, Math.min(expected.size(), actual.size()))
                .mapToObj(index -> find(path + "[" + index + "]", expected.get(index), actual.get(index)))
                .flatMap(Optional::stream)
                .findFirst()
                .or(() -> expected.size() == actual.size() ? Optional.empty() : whole(path, expected, actual));
    }

    private Optional<String> entries(Map<?, ?> expected, Map<?, ?> actual, Function<Object, String> pathOf) {
        return expected.entrySet().stream()
                .flatMap(entry ->
                        find(pathOf.apply(entry.getKey()), entry.getValue(), actual.get(entry.getKey())).stream())
                .findFirst();
    }

    private static Optional<String> whole(String path, @Nullable Object expected, @Nullable Object actual) {
        String first = ValueFormatter.of(expected);
        String second = ValueFormatter.of(actual);
        return first.equals(second) && expected != null && actual != null
                ? said(
                        path,
                        first + " (" + expected.getClass().getName() + ")",
                        second + " (" + actual.getClass().getName() + ")")
                : said(path, first, second);
    }

    private static Optional<String> said(String path, String expected, String actual) {
        return Optional.of((path.isEmpty() ? "" : " at " + path) + ": expected " + expected + " but was " + actual);
    }

    /** It starts at a word or at the difference, since the tail of a secret could not be masked. */
    private static String around(String text, int at) {
        int start = Math.max(0, at - CONTEXT);
        while (start > 0 && start < at && !Character.isWhitespace(text.charAt(start - 1))) {
            start++;
        }
        int end = Math.min(text.length(), at + CONTEXT);
        return Text.quoted((start > 0 ? "..." : "") + text.substring(start, end) + (end < text.length() ? "..." : ""));
    }

    private static String from(byte[] bytes, int at) {
        int end = Math.min(bytes.length, at + BYTES_SHOWN);
        return at == end
                ? "the end"
                : HexFormat.ofDelimiter(" ").formatHex(bytes, at, end) + (end < bytes.length ? " ..." : "");
    }
}
