package dev.assay.internal.fuzzing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.internal.settings.TextFile;
import dev.assay.internal.settings.UsageException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Dictionaries in libFuzzer's format: a quoted word a line, with an optional name, and {@code #} comments. */
public final class FuzzDictionary {
    private static final int MAX_FILE_BYTES = 64 << 20;
    /** libFuzzer's own limits, past which it skips words. */
    private static final int MAX_WORD_BYTES = 64;

    private static final int MAX_WORDS = 1 << 14;
    private static final Pattern COMMENT = Pattern.compile("(?s)(?:\\xEF\\xBB\\xBF)?\\s*+(?:#.*)?");
    private static final Pattern ENTRY = Pattern.compile("(?s)[^\"]*+\"(.*)\"\\s*+");
    private static final Pattern ESCAPE = Pattern.compile("(?s)\\\\(?:([\\\\\"])|x(\\p{XDigit}{2})|.?)");
    /** Text that breaks parsers in any format, and that single-byte mutations rarely spell. */
    private static final String AWKWARD =
            "\uD83D\uDE00 \u00e9 \u0130 \u0301 \uFEFF \uFFFF \u2028 \r\n -1 -0 1e999 2147483648 9223372036854775808";

    private FuzzDictionary() {}

    /** Refuses a bad line with its place and the cause. */
    public static List<byte[]> read(Path file) {
        return parse(TextFile.bytes(file, MAX_FILE_BYTES), file.toString());
    }

    public static List<byte[]> parse(byte[] content, String fileName) {
        // The format has no encoding, so each char stands for one byte. Only a line feed ends a line.
        String[] lines = new String(content, ISO_8859_1).split("\n", -1);
        return IntStream.range(0, lines.length)
                .filter(index -> !COMMENT.matcher(lines[index]).matches())
                .mapToObj(index -> word(lines[index], fileName + ":" + (index + 1)))
                .toList();
    }

    /** The user's words and then the awkward ones, as libFuzzer reads them. */
    static String text(List<byte[]> users) {
        return Stream.concat(users.stream(), Stream.of(AWKWARD.split(" ")).map(word -> word.getBytes(UTF_8)))
                .filter(word -> word.length > 0 && word.length <= MAX_WORD_BYTES)
                .map(word -> '"' + HexFormat.of().withPrefix("\\x").formatHex(word) + "\"\n")
                .distinct()
                .limit(MAX_WORDS)
                .collect(Collectors.joining());
    }

    private static byte[] word(String line, String place) {
        Matcher entry = ENTRY.matcher(line);
        if (!entry.matches()) {
            throw new UsageException(place, "expected a word in double quotes, such as \"GET\" or verb=\"GET\"");
        }
        return ESCAPE.matcher(entry.group(1))
                .replaceAll(escape -> Matcher.quoteReplacement(unescaped(escape, place)))
                .getBytes(ISO_8859_1);
    }

    private static String unescaped(MatchResult escape, String place) {
        if (escape.group(2) != null) {
            return Character.toString(HexFormat.fromHexDigits(escape.group(2)));
        }
        if (escape.group(1) == null) {
            throw new UsageException(place, "'" + escape.group() + "' is not an escape. Use \\\\, \\\" or \\xNN.");
        }
        return escape.group(1);
    }
}
