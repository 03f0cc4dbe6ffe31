package dev.assay.gen.internal;

import dev.assay.internal.choice.ChoiceDomain;
import dev.assay.internal.choice.FuzzerSource;
import dev.assay.internal.choice.SeededRandom;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/** A set of code points. A choice is an index into it, with letters first and surrogate pairs last. */
public final class Alphabet implements ChoiceDomain {
    private static final int ASCII = 128;

    public static final Alphabet UNICODE = new Alphabet(wellFormed());

    private final int[] asciiByIndex;
    private final int[] indexByAscii = new int[ASCII];

    /** The runs of code points above ASCII, and the index at which each starts. The last index is the size. */
    private final int[] runStarts;

    private final int[] runIndices;
    private final Alphabet narrow;
    private final int widest;

    /** How many of the first code points a plain text is made of. */
    private final int plainSize;

    Alphabet(BitSet points) {
        Bounds.require(1, points.cardinality(), "the size of an alphabet");
        asciiByIndex = Arrays.stream(CharacterMix.Points.PLAINEST_FIRST)
                .filter(points::get)
                .toArray();
        Arrays.fill(indexByAscii, -1);
        for (int index = 0; index < asciiByIndex.length; index++) {
            indexByAscii[asciiByIndex[index]] = index;
        }
        runStarts = IntStream.iterate(
                        points.nextSetBit(ASCII),
                        start -> start >= 0,
                        start -> points.nextSetBit(points.nextClearBit(start)))
                .toArray();
        runIndices = new int[runStarts.length + 1];
        runIndices[0] = asciiByIndex.length;
        for (int run = 0; run < runStarts.length; run++) {
            runIndices[run + 1] = runIndices[run] + points.nextClearBit(runStarts[run]) - runStarts[run];
        }
        BitSet oneChar = points.get(0, Character.MIN_SUPPLEMENTARY_CODE_POINT);
        narrow = oneChar.isEmpty() || oneChar.equals(points) ? this : new Alphabet(oneChar);
        widest = Character.charCount(points.length() - 1);
        plainSize = oneChar.isEmpty() ? points.cardinality() : Math.min(oneChar.cardinality(), ASCII);
    }

    public static Alphabet of(String characters) {
        BitSet points = new BitSet();
        characters.codePoints().forEach(points::set);
        return new Alphabet(points);
    }

    @Override
    public Role role() {
        return Role.CHARACTER;
    }

    @Override
    public long min() {
        return 0;
    }

    @Override
    public long max() {
        return runIndices[runStarts.length] - 1L;
    }

    @Override
    public long sample(SeededRandom dice) {
        return roll(dice, CharacterMix.ANY);
    }

    @Override
    public long near(long value, SeededRandom dice) {
        int point = pointAt(fit(value));
        int otherCase =
                indexOf(Character.isUpperCase(point) ? Character.toLowerCase(point) : Character.toUpperCase(point));
        return otherCase >= 0 && otherCase != value && !dice.oneIn(4)
                ? otherCase
                : ChoiceDomain.super.near(value, dice);
    }

    /** An ASCII byte stands for itself, so that the words that a fuzzer learns arrive whole. */
    @Override
    public long read(FuzzerSource bytes) {
        int first = (int) bytes.take(1);
        int[] awkward = CharacterMix.Points.AWKWARD.starts();
        int point = first < ASCII
                ? first
                : first < 0xc0 ? awkward[first % awkward.length] : (first & 0x1f) << 16 | (int) bytes.take(2);
        int index = indexOf(point);
        return index >= 0 ? index : point % (max() + 1);
    }

    int roll(SeededRandom dice, CharacterMix mix) {
        int index = indexOf(mix.roll(dice));
        return index >= 0 ? index : anyIndex(dice, mix);
    }

    /** In place of a code point that the alphabet lacks. */
    int anyIndex(SeededRandom dice, CharacterMix mix) {
        return dice.below(mix == CharacterMix.ANY ? (int) max() + 1 : plainSize);
    }

    /** The code points that take one char, or all of them if none does. They keep their indices. */
    Alphabet narrow() {
        return narrow;
    }

    /** The most chars that one of its code points takes. */
    int widest() {
        return widest;
    }

    int pointAt(long index) {
        if (index < asciiByIndex.length) {
            return asciiByIndex[(int) index];
        }
        int run = floor(runIndices, (int) index);
        return runStarts[run] + (int) index - runIndices[run];
    }

    /** Negative if the alphabet lacks the code point. */
    int indexOf(int point) {
        if (point >= 0 && point < ASCII) {
            return indexByAscii[point];
        }
        int run = floor(runStarts, point);
        return run >= 0 && point - runStarts[run] < runIndices[run + 1] - runIndices[run]
                ? runIndices[run] + point - runStarts[run]
                : -1;
    }

    static BitSet wellFormed() {
        BitSet points = new BitSet();
        points.set(0, Character.MAX_CODE_POINT + 1);
        points.clear(Character.MIN_SURROGATE, Character.MAX_SURROGATE + 1);
        return points;
    }

    /** The last place with a number up to this one, or -1. It has no branch that depends on the value, which is random. */
    private static int floor(int[] sorted, int value) {
        int low = 0;
        for (int size = sorted.length; size > 1; size -= size / 2) {
            low += (size / 2) & ~((value - sorted[low + size / 2]) >> 31);
        }
        return sorted.length == 0 || value < sorted[low] ? -1 : low;
    }
}
