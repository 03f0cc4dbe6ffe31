package dev.assay.property.junit;

import dev.assay.gen.Gen;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Chars. Each method adds some to choose from, and with none, any char but half of a surrogate pair will do. */
public final class CharacterArbitrary implements Arbitrary<Character> {
    static final CharacterArbitrary ANY = new CharacterArbitrary(null);

    /** Code points, or null until a method names some. */
    private final @Nullable BitSet named;

    private CharacterArbitrary(@Nullable BitSet named) {
        this.named = named;
    }

    public CharacterArbitrary with(char... characters) {
        return with(new String(characters));
    }

    public CharacterArbitrary with(CharSequence characters) {
        return with(characters.chars());
    }

    public CharacterArbitrary range(char from, char to) {
        if (from > to) {
            throw new IllegalArgumentException("the range from '" + from + "' to '" + to + "' runs backwards");
        }
        return with(IntStream.rangeClosed(from, to));
    }

    public CharacterArbitrary alpha() {
        return range('a', 'z').range('A', 'Z');
    }

    public CharacterArbitrary numeric() {
        return range('0', '9');
    }

    public CharacterArbitrary ascii() {
        return range('\0', '\177');
    }

    public CharacterArbitrary whitespace() {
        return with(IntStream.rangeClosed(0, Character.MAX_VALUE).filter(Character::isWhitespace));
    }

    /** All but the halves of surrogate pairs. */
    public CharacterArbitrary all() {
        return with(IntStream.rangeClosed(0, Character.MAX_VALUE).filter(unit -> !Character.isSurrogate((char) unit)));
    }

    @Override
    public Gen<Character> gen() {
        return isAny() ? Gen.characters() : Gen.text(alphabetWithout(""), 1, 1).map(text -> text.charAt(0));
    }

    boolean isAny() {
        return named == null;
    }

    CharacterArbitrary with(IntStream points) {
        BitSet more = named == null ? new BitSet() : (BitSet) named.clone();
        points.forEach(more::set);
        return new CharacterArbitrary(more);
    }

    /** It runs downwards, so that no two lone surrogates join into a pair. */
    String alphabetWithout(String excluded) {
        if (named == null) {
            return all().alphabetWithout(excluded);
        }
        StringBuilder alphabet = new StringBuilder();
        for (int point = named.length() - 1; point >= 0; point = named.previousSetBit(point - 1)) {
            if (excluded.indexOf(point) < 0) {
                alphabet.appendCodePoint(point);
            }
        }
        return alphabet.toString();
    }
}
