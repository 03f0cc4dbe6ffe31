package dev.assay.contract.internal.server;

import java.util.Locale;
import java.util.regex.Pattern;

/** Compares the names in a model, whatever their style and number. */
final class ModelWords {
    private static final Pattern NOT_A_WORD = Pattern.compile("[^\\p{L}\\d]+");
    private static final Pattern PASSWORD = Pattern.compile("(?i).*(pass(word|wd|phrase)|pwd).*|pass");
    private static final Pattern BETWEEN_WORDS = Pattern.compile("\\P{L}+|(?<=\\p{Ll})(?=\\p{Lu})");
    private static final Pattern SECRET =
            Pattern.compile("(?i).*(token|secret|cookie|credential|key)s?|o?auth(orization)?");
    private static final int SHORTEST_ABBREVIATION = 3;

    private ModelWords() {}

    /** The same for {@code order_id} and {@code orderId}. */
    static String squeezed(String name) {
        return NOT_A_WORD.matcher(name).replaceAll("").toLowerCase(Locale.ROOT);
    }

    static String singular(String name) {
        return squeezed(name).replaceFirst("ies$", "y").replaceFirst("(?<=ss|sh|ch|x|us)es$|(?<![su])s$", "");
    }

    /** Whether two nouns may name one thing, as {@code repos} and {@code Repository} do. */
    static boolean areAlike(String singular, String other) {
        return Math.min(singular.length(), other.length()) >= SHORTEST_ABBREVIATION
                && (singular.startsWith(other) || other.startsWith(singular));
    }

    /** Whether a read may hide or mask such a member. An {@code author} or {@code keywords} it does not. */
    static boolean isSecret(String name) {
        return isPassword(name) || BETWEEN_WORDS.splitAsStream(name).anyMatch(SECRET.asMatchPredicate());
    }

    static boolean isPassword(String name) {
        return PASSWORD.matcher(name).matches();
    }
}
