package dev.assay.soak.internal.heap;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * How the objects or bytes of one class are held, or how that has changed.
 *
 * @param byPath what each path of strong references holds
 * @param loose what cannot fill the heap: the strings in classes' constants, and what is only softly held
 * @param firm all the rest, with a path or without
 */
public record RetainedAmounts(Map<String, Long> byPath, long loose, long firm) {
    public static final RetainedAmounts NONE = new RetainedAmounts(Map.of(), 0, 0);

    public RetainedAmounts less(RetainedAmounts earlier) {
        Map<String, Long> gained = new TreeMap<>(byPath);
        earlier.byPath.forEach((path, amount) -> gained.merge(path, -amount, Long::sum));
        return new RetainedAmounts(gained, loose - earlier.loose, firm - earlier.firm);
    }

    public long on(String path) {
        return byPath.getOrDefault(path, 0L);
    }

    /** With each path cut to its last field. The way to that field may change between dumps, where there are several. */
    public RetainedAmounts byLastField() {
        Map<String, Long> byField = new TreeMap<>();
        byPath.forEach((path, amount) -> byField.merge(lastField(path), amount, Long::sum));
        return new RetainedAmounts(byField, loose, firm);
    }

    /** The steps of the path with the most, or none if no path was found. What only moved to a path is not its gain. */
    public List<String> mainPath() {
        RetainedAmounts fields = byLastField();
        return byPath.keySet().stream()
                .max(Comparator.comparingLong((String path) -> Math.min(on(path), fields.on(lastField(path))))
                        .thenComparingLong(this::on))
                .map(path -> path.lines().toList())
                .orElse(List.of());
    }

    private static String lastField(String path) {
        return path.substring(path.lastIndexOf('\n') + 1);
    }
}
