package dev.assay.property.junit;

import dev.assay.gen.Gen;

/** Strings. Each method that names characters adds them, and with none, a string is any well-formed Unicode. */
public final class StringArbitrary implements Arbitrary<String> {
    static final StringArbitrary ANY = new StringArbitrary(CharacterArbitrary.ANY, "", Sizes.ANY);

    private final CharacterArbitrary characters;
    private final String excluded;
    private final Sizes lengths;

    private StringArbitrary(CharacterArbitrary characters, String excluded, Sizes lengths) {
        this.characters = characters;
        this.excluded = excluded;
        this.lengths = lengths;
    }

    public StringArbitrary ofLength(int length) {
        return ofMinLength(length).ofMaxLength(length);
    }

    public StringArbitrary ofMinLength(int min) {
        return new StringArbitrary(characters, excluded, lengths.from(min));
    }

    public StringArbitrary ofMaxLength(int max) {
        return new StringArbitrary(characters, excluded, lengths.upTo(max));
    }

    public StringArbitrary withChars(char... more) {
        return withChars(new String(more));
    }

    public StringArbitrary withChars(CharSequence more) {
        return of(characters.with(more.codePoints()));
    }

    public StringArbitrary withCharRange(char from, char to) {
        return of(characters.range(from, to));
    }

    public StringArbitrary alpha() {
        return of(characters.alpha());
    }

    public StringArbitrary numeric() {
        return of(characters.numeric());
    }

    public StringArbitrary ascii() {
        return of(characters.ascii());
    }

    public StringArbitrary whitespace() {
        return of(characters.whitespace());
    }

    /** Every char, so surrogates come up alone too. */
    public StringArbitrary all() {
        return withCharRange(Character.MIN_VALUE, Character.MAX_VALUE);
    }

    public StringArbitrary excludeChars(char... unwanted) {
        return new StringArbitrary(characters, excluded + new String(unwanted), lengths);
    }

    @Override
    public Gen<String> gen() {
        return characters.isAny() && excluded.isEmpty()
                ? Gen.text(lengths.min(), lengths.max())
                : Gen.text(characters.alphabetWithout(excluded), lengths.min(), lengths.max());
    }

    private StringArbitrary of(CharacterArbitrary more) {
        return new StringArbitrary(more, excluded, lengths);
    }
}
