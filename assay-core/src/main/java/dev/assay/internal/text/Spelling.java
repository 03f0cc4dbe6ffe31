package dev.assay.internal.text;

import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Suggests what a mistyped name was meant to be. */
public final class Spelling {
    private Spelling() {}

    /** A sentence to follow an error: the nearest right name, or all of them when none is near. */
    public static String hint(String wrong, Collection<String> right) {
        if (right.isEmpty()) {
            return "There are none.";
        }
        String typed = Text.shortened(wrong, 100).toLowerCase(Locale.ROOT);
        Function<String, Integer> distance = name -> distance(typed, name.toLowerCase(Locale.ROOT));
        String nearest = Collections.min(right, Comparator.comparing(distance));
        return distance.apply(nearest) <= Math.max(2, typed.length() / 2)
                ? "Did you mean '" + nearest + "'?"
                : "Choose from: " + Text.shortened(String.join(", ", right), 400) + ".";
    }

    public static boolean isSlipFor(String typed, String name) {
        return typed.length() <= name.length() + 2 && distance(typed.toLowerCase(Locale.ROOT), name) <= 2;
    }

    private static int distance(String from, String to) {
        int[] row = IntStream.rangeClosed(0, to.length()).toArray();
        for (int i = 1; i <= from.length(); i++) {
            int diagonal = row[0];
            row[0] = i;
            for (int j = 1; j <= to.length(); j++) {
                int replaced = diagonal + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[to.length()];
    }
}
