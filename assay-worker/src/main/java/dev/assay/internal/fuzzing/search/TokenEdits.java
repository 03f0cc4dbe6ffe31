package dev.assay.internal.fuzzing.search;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;

/** Edits that keep to the boundaries of tokens and groups, so that text stays well formed far more often. */
record TokenEdits(RandomGenerator random, Supplier<byte[]> donors, Supplier<byte[]> words) {
    private static final String SIGNS = "!\"#%&'()*+,-./:;<=>?@[\\]^`{|}~ \n";
    private static final List<String> BRACKETS = List.of("()", "[]", "{}", "\"\"", "''");
    private static final int PLACES_TRIED = 12;

    List<InputMutator.Edit> all() {
        return List.of(
                input -> graft(input, donors.get(), InputTokens::point),
                input -> graft(input, donors.get(), InputTokens::part),
                input -> graft(input, input, InputTokens::part),
                input -> change(input, InputTokens::part, old -> Splices.NOTHING),
                input -> change(input, InputTokens::part, old -> Splices.replace(old, 0, 0, old)),
                input -> change(input, InputTokens::part, this::bracketed),
                input -> change(input, InputTokens::word, old -> words.get()),
                input -> change(input, InputTokens::word, old -> wordOf(donors.get())),
                input -> change(input, InputTokens::word, old -> number()),
                input -> change(input, InputTokens::point, old -> spaced(words.get())),
                input -> change(input, InputTokens::point, old -> signs()),
                input -> change(input, InputTokens::token, old -> signs()),
                input -> Splices.rename(input, wordOf(input), words.get()),
                input -> Splices.rename(input, wordOf(input), wordOf(donors.get())));
    }

    private interface Place {
        InputTokens.Span in(InputTokens tokens, RandomGenerator random);
    }

    private byte[] change(byte[] input, Place place, UnaryOperator<byte[]> change) {
        InputTokens tokens = new InputTokens(input);
        InputTokens.Span span = place.in(tokens, random);
        return tokens.replace(random, span, change.apply(tokens.text(span)));
    }

    /** Puts a part of the donor where it has the most similar neighbours, since it is likeliest to be valid there. */
    private byte[] graft(byte[] input, byte[] donor, Place place) {
        InputTokens source = new InputTokens(donor);
        InputTokens.Span part = source.part(random);
        InputTokens tokens = new InputTokens(input);
        ToIntFunction<InputTokens.Span> likeness = span -> (tokens.kindBefore(span) == source.kindBefore(part) ? 1 : 0)
                + (tokens.kindAfter(span) == source.kindAfter(part) ? 1 : 0);
        InputTokens.Span best = place.in(tokens, random);
        for (int tried = 1; tried < PLACES_TRIED && likeness.applyAsInt(best) < 2; tried++) {
            InputTokens.Span other = place.in(tokens, random);
            best = likeness.applyAsInt(other) > likeness.applyAsInt(best) ? other : best;
        }
        return tokens.replace(random, best, source.text(part));
    }

    private byte[] wordOf(byte[] input) {
        InputTokens tokens = new InputTokens(input);
        return tokens.text(tokens.word(random));
    }

    private byte[] bracketed(byte[] inner) {
        return Splices.replace(Weighted.any(random, BRACKETS).getBytes(UTF_8), 1, 1, inner);
    }

    private byte[] spaced(byte[] word) {
        byte[] spaces = {' ', ' '};
        return random.nextInt(4) == 0 ? word : Splices.replace(spaces, 1, 1, word);
    }

    private byte[] signs() {
        byte[] signs = new byte[random.nextInt(4) == 0 ? 2 : 1];
        for (int index = 0; index < signs.length; index++) {
            signs[index] = (byte) SIGNS.charAt(random.nextInt(SIGNS.length()));
        }
        return signs;
    }

    private byte[] number() {
        long whole = random.nextBoolean() ? random.nextInt(3) : (1L << random.nextInt(Long.SIZE)) - random.nextInt(2);
        String text = switch (random.nextInt(8)) {
            case 0 -> "-" + whole;
            case 1 -> whole + "." + random.nextInt(10);
            default -> Long.toString(whole);
        };
        return text.getBytes(UTF_8);
    }
}
