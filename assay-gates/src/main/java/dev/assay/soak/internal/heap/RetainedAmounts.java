package dev.assay.soak.internal.heap;

import java.util.Collections;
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

    RetainedAmounts less(RetainedAmounts earlier) {
        Map<String, Long> gained = new TreeMap<>(byPath);
        earlier.byPath.forEach((path, amount) -> gained.merge(path, -amount, Long::sum));
        return new RetainedAmounts(gained, loose - earlier.loose, firm - earlier.firm);
    }

    /** The steps of the path with the most, or none if no path was found. */
    public List<String> mainPath() {
        return byPath.isEmpty()
                ? List.of()
                : Collections.max(byPath.entrySet(), Map.Entry.comparingByValue())
                        .getKey()
                        .lines()
                        .toList();
    }
}
