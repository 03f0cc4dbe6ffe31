package dev.assay.internal.fuzzing.search;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.gen.internal.RegexGenerator;
import dev.assay.internal.choice.ChoiceSource;
import dev.assay.internal.choice.Discard;
import dev.assay.internal.choice.Generator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.IntPredicate;
import java.util.random.RandomGenerator;
import java.util.regex.Pattern;

/** Edits that find one side of a comparison in the input, and put the other side in its place. */
final class ComparisonEdits {
    private static final int ATTEMPTS = 8;
    private static final int MOST_KEYS = 1_000;
    private static final int MOST_PATTERNS = 200;
    private static final int LONGEST_MATCH = 64;
    private static final int DECIMAL = 0;
    private static final int[] WIDTHS = {1, 2, 4, 8, DECIMAL};

    private final RandomGenerator random;
    private final IntPredicate isCovered;
    private final List<ComparisonLog.Numbers> numbers = new ArrayList<>();
    /** Those whose branch has a way that no input has taken. */
    private final List<ComparisonLog.Numbers> blocking = new ArrayList<>();

    private final List<ComparisonLog.Texts> texts = new ArrayList<>();
    private final List<ComparisonLog.Lookup> lookups = new ArrayList<>();
    private final Map<String, Optional<Generator<String>>> patterns = new HashMap<>();

    ComparisonEdits(RandomGenerator random, IntPredicate isCovered) {
        this.random = random;
        this.isCovered = isCovered;
    }

    List<InputMutator.Edit> all() {
        return List.of(
                input -> withAny(input, numbers, this::replaceNumber),
                input -> withAny(input, blocking, this::replaceNumber),
                input -> withAny(input, blocking, this::closeTheGap),
                input -> withAny(input, numbers, this::writeNumber),
                input -> withAny(input, texts, this::replaceEitherText),
                input -> withAny(input, texts, this::insertEitherText),
                input -> withAny(input, lookups, this::replaceKey));
    }

    /** Takes the comparisons of the input that is mutated next. */
    void learn(List<ComparisonLog.Comparison> made) {
        List.of(numbers, blocking, texts, lookups).forEach(List::clear);
        for (ComparisonLog.Comparison comparison : made) {
            if (comparison instanceof ComparisonLog.Numbers pair) {
                add(pair, !isCovered.test(pair.probe()) || !isCovered.test(pair.probe() + 1));
            } else if (comparison instanceof ComparisonLog.Selection selection) {
                int[] keys = selection.cases().keys();
                for (int sample = 0; sample < Math.min(keys.length, ATTEMPTS); sample++) {
                    int key = keys[random.nextInt(keys.length)];
                    int probe = selection.cases().probeOf(key);
                    add(new ComparisonLog.Numbers(selection.value(), key, probe), !isCovered.test(probe));
                }
            } else if (comparison instanceof ComparisonLog.Texts pair) {
                texts.add(pair);
            } else if (comparison instanceof ComparisonLog.Lookup lookup) {
                lookups.add(lookup);
            }
        }
    }

    private void add(ComparisonLog.Numbers pair, boolean blocks) {
        numbers.add(pair);
        if (blocks) {
            blocking.add(pair);
        }
    }

    /** Most of what code compares is not from its input, so it takes several attempts to find something that is. */
    @SuppressWarnings("ReferenceEquality") // An edit that does not apply gives the same array.
    private <T> byte[] withAny(byte[] input, List<T> comparisons, BiFunction<byte[], T, byte[]> edit) {
        byte[] result = input;
        for (int attempt = 0; attempt < Math.min(ATTEMPTS, comparisons.size()) && result == input; attempt++) {
            result = edit.apply(input, Weighted.any(random, comparisons));
        }
        return result;
    }

    private byte[] replaceNumber(byte[] input, ComparisonLog.Numbers pair) {
        // A constant is mostly on the right.
        boolean reversed = random.nextInt(4) == 0;
        long seen = reversed ? pair.right() : pair.left();
        long wanted = near(reversed ? pair.left() : pair.right());
        if (seen == input.length && wanted >= 0 && wanted <= Character.MAX_VALUE && random.nextBoolean()) {
            return Arrays.copyOf(input, (int) wanted);
        }
        int first = random.nextInt(2 * WIDTHS.length);
        for (int form = first; form < first + 2 * WIDTHS.length; form++) {
            int width = WIDTHS[form % WIDTHS.length];
            if (fits(seen, width) && fits(wanted, width)) {
                byte[] old = encode(seen, width, form % 2 == 0);
                int at = Splices.anyIndexOf(random, input, old);
                if (at >= 0) {
                    return Splices.replace(input, at, at + old.length, encode(wanted, width, form % 2 == 0));
                }
            }
        }
        return input;
    }

    /** For a number that the code has made by adding to one in the input, or flipping its bits. The place is a guess. */
    private byte[] closeTheGap(byte[] input, ComparisonLog.Numbers pair) {
        boolean flips = random.nextBoolean();
        long gap = flips ? pair.left() ^ pair.right() : near(pair.right()) - pair.left();
        int width = widthFor(gap, 1);
        if (width > input.length) {
            return input;
        }
        int at = random.nextInt(input.length - width + 1);
        boolean highByteFirst = random.nextBoolean();
        long old = Splices.decode(input, at, width, highByteFirst);
        return Splices.overwrite(input, at, Splices.encode(flips ? old ^ gap : old + gap, width, highByteFirst));
    }

    /** For a number that the input does not hold yet, as when it is too short. */
    private byte[] writeNumber(byte[] input, ComparisonLog.Numbers pair) {
        long wanted = near(random.nextInt(4) == 0 ? pair.left() : pair.right());
        int width = widthFor(wanted, WIDTHS[random.nextBoolean() ? 0 : random.nextInt(WIDTHS.length)]);
        int at = random.nextInt(input.length + 1);
        byte[] piece = encode(wanted, width, random.nextBoolean());
        return random.nextBoolean() ? Splices.overwrite(input, at, piece) : Splices.replace(input, at, at, piece);
    }

    private byte[] replaceEitherText(byte[] input, ComparisonLog.Texts pair) {
        boolean leftIsThere = Splices.anyIndexOf(random, input, pair.left()) >= 0;
        return leftIsThere && (random.nextBoolean() || Splices.anyIndexOf(random, input, pair.right()) < 0)
                ? replaceText(input, pair.left(), pair.right())
                : replaceText(input, pair.right(), pair.left());
    }

    /** For a text that the subject has changed before it compares it, or that it looks for within a longer one. */
    private byte[] insertEitherText(byte[] input, ComparisonLog.Texts pair) {
        InputTokens tokens = new InputTokens(input);
        InputTokens.Span place = random.nextBoolean() ? tokens.word(random) : tokens.point(random);
        return tokens.replace(random, place, random.nextInt(3) == 0 ? pair.left() : pair.right());
    }

    private byte[] replaceKey(byte[] input, ComparisonLog.Lookup lookup) {
        byte[] seen = lookup.text().getBytes(UTF_8);
        if (input.length > 0 && Splices.anyIndexOf(random, input, seen) < 0) {
            return input;
        }
        return anyKey(lookup.among())
                .map(key -> key.getBytes(UTF_8))
                .map(key -> input.length == 0 ? key : replaceText(input, seen, key))
                .orElse(input);
    }

    private byte[] replaceText(byte[] input, byte[] seen, byte[] wanted) {
        int at = Splices.anyIndexOf(random, input, seen);
        if (at < 0) {
            return input;
        }
        return random.nextBoolean()
                ? Splices.rename(input, seen, wanted)
                : Splices.resize(random, input, at, at + seen.length, wanted);
    }

    private Optional<String> anyKey(Object among) {
        try {
            if (among instanceof Pattern pattern) {
                return generatorOf(pattern).map(ChoiceSource.random(random.nextLong())::draw);
            }
            Collection<?> keys = among instanceof Map<?, ?> map ? map.keySet() : (Collection<?>) among;
            // Sorted, since some collections have another order in each JVM.
            List<String> texts = keys.stream()
                    .limit(MOST_KEYS)
                    .filter(String.class::isInstance)
                    .map(String.class::cast)
                    .sorted()
                    .toList();
            return texts.isEmpty() ? Optional.empty() : Optional.of(Weighted.any(random, texts));
        } catch (RuntimeException | Discard | StackOverflowError unreadable) {
            // The pattern is beyond the generator, or a thread of the subject is changing the collection.
            return Optional.empty();
        }
    }

    /** Nothing for a pattern that has failed before. There is no end to those of a subject that makes them from its input. */
    private Optional<Generator<String>> generatorOf(Pattern pattern) {
        if (patterns.size() < MOST_PATTERNS && patterns.putIfAbsent(pattern.pattern(), Optional.empty()) == null) {
            patterns.put(pattern.pattern(), Optional.of(RegexGenerator.matching(pattern, 0, LONGEST_MATCH)));
        }
        return patterns.getOrDefault(pattern.pattern(), Optional.empty());
    }

    private long near(long number) {
        return random.nextInt(4) == 0 ? number + (random.nextBoolean() ? 1 : -1) : number;
    }

    private static int widthFor(long number, int least) {
        return fits(number, least) ? least : widthFor(number, 2 * least);
    }

    private static boolean fits(long number, int width) {
        long rest = width == DECIMAL || width == Long.BYTES ? 0 : number >> (Byte.SIZE * width - 1);
        return rest >= -1 && rest <= 1;
    }

    private static byte[] encode(long number, int width, boolean highByteFirst) {
        return width == DECIMAL ? Long.toString(number).getBytes(UTF_8) : Splices.encode(number, width, highByteFirst);
    }
}
