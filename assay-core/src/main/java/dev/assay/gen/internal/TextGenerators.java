package dev.assay.gen.internal;

import dev.assay.internal.choice.ChoiceSource;
import dev.assay.internal.choice.CollectionChoices;
import dev.assay.internal.choice.Generator;
import dev.assay.internal.choice.SeededRandom;
import java.util.Arrays;
import java.util.List;

/** Text from an alphabet. */
public final class TextGenerators {
    private static final CharacterMix[] MIXES = {
        CharacterMix.LETTERS, CharacterMix.PRINTABLE, CharacterMix.SYNTAX, CharacterMix.SYNTAX,
        CharacterMix.ANY, CharacterMix.ANY, CharacterMix.ANY, CharacterMix.ANY
    };

    /** What parsers and escapers take for something other than plain text. */
    private static final List<String> PHRASES = List.of(
            "null", "true", "NaN", "0", "-0", "-1", "1e9", "007", "\r\n", "\\n", "\\u0041", "\\\"", "%20", "%s", "%",
            "&amp;", "&#0;", "]]>", "<!--", "${a}", "{0}", "$1", "..", "../", "//", "''", "\"\"", " ", "e\u0301");

    private static final int[] NO_PHRASE = {};

    private TextGenerators() {}

    public static Generator<String> of(Alphabet alphabet, int min, int max) {
        Bounds.sizes(min, max);
        return new Generator<>(source -> draw(source, alphabet, min, max), "text");
    }

    private static String draw(ChoiceSource source, Alphabet alphabet, int min, int max) {
        SeededRandom dice = source.dice();
        int[] phrase = dice != null && dice.oneIn(6) ? phrase(dice, alphabet) : NO_PHRASE;
        CharacterMix mix = dice == null ? CharacterMix.ANY : MIXES[dice.below(MIXES.length)];
        boolean alone = dice != null && phrase.length > 0 && dice.oneIn(2);
        CollectionChoices sequence = alone ? source.sequence(min, max, phrase.length) : source.sequence(min, max);
        int phraseStart = dice == null || alone ? 0 : Math.max(0, dice.below(6) - 2);
        Characters text = new Characters(alphabet, sequence.likelySize());
        while (sequence.more(text.length < max)) {
            boolean fitsPair = max - text.length - Math.max(0, min - sequence.size()) >= 2;
            Alphabet domain = fitsPair ? alphabet : alphabet.narrow();
            int inPhrase = sequence.size() - 1 - phraseStart;
            boolean ofPhrase = inPhrase >= 0 && inPhrase < phrase.length;
            long rolled = dice == null ? 0 : ofPhrase ? domain.fit(phrase[inPhrase]) : domain.roll(dice, mix);
            text.add(dice == null ? source.choose(domain) : source.choose(domain, rolled));
            // The rest can go at once if none of it is the phrase, and this same alphabet leaves room for it all.
            if ((phrase.length == 0 || inPhrase >= phrase.length)
                    && (long) sequence.remaining() * domain.widest() <= max - text.length) {
                text.addRest(sequence, domain, mix);
            }
        }
        return new String(text.units, 0, text.length);
    }

    /** It is quicker than a StringBuilder, which looks at each character to choose its own encoding. */
    private static final class Characters {
        private final Alphabet alphabet;
        private char[] units;
        private int length;

        Characters(Alphabet alphabet, int likelySize) {
            this.alphabet = alphabet;
            this.units = new char[likelySize + 2];
        }

        void add(long index) {
            if (length + 2 > units.length) {
                units = Arrays.copyOf(units, 2 * units.length);
            }
            length += Character.toChars(alphabet.pointAt(index), units, length);
        }

        void addRest(CollectionChoices sequence, Alphabet domain, CharacterMix mix) {
            int room = length + domain.widest() * sequence.remaining();
            units = room <= units.length ? units : Arrays.copyOf(units, room);
            sequence.drawRest((dice, choices, first, end) -> {
                for (int position = first; position < end; position += 2) {
                    int point = mix.roll(dice);
                    int index = domain.indexOf(point);
                    if (index < 0) {
                        index = domain.anyIndex(dice, mix);
                        point = domain.pointAt(index);
                    }
                    choices[position] = index;
                    if (point < Character.MIN_SUPPLEMENTARY_CODE_POINT) {
                        units[length++] = (char) point;
                    } else {
                        length += Character.toChars(point, units, length);
                    }
                }
            });
        }
    }

    private static int[] phrase(SeededRandom dice, Alphabet alphabet) {
        String constant = dice.oneIn(4) ? "" : dice.constantText();
        String phrase = constant.isEmpty() ? PHRASES.get(dice.below(PHRASES.size())) : constant;
        int[] indices = new int[phrase.length()];
        int count = 0;
        for (int at = 0; at < phrase.length(); at = phrase.offsetByCodePoints(at, 1)) {
            indices[count] = alphabet.indexOf(phrase.codePointAt(at));
            count += indices[count] >= 0 ? 1 : 0;
        }
        return Arrays.copyOf(indices, count);
    }
}
