package dev.assay.internal.choice;

import java.util.Arrays;

/** Random choices. Some cases relate their values, and the others need not keep track of them. */
final class RandomSource extends ChoiceSource {
    static final int LARGE_CASE = 4_096;

    private static final int LARGEST_BOUND_TRIED = 100_000;

    private final SeededRandom dice;
    private final RelatedValues related;
    private boolean relates;

    RandomSource(SubjectConstants constants) {
        this.dice = new SeededRandom(constants);
        this.related = new RelatedValues(this, dice);
    }

    /** Starts a case, in the same state as a new source would. */
    RandomSource restart(long seed) {
        if (relates) {
            related.rewind(0);
        }
        forgetCase();
        dice.restart(seed);
        relates = dice.below(8) < 3;
        if (relates) {
            related.restart();
        }
        return this;
    }

    @Override
    public SeededRandom dice() {
        return dice;
    }

    @Override
    long next(ChoiceDomain domain) {
        return follow(domain, domain.sample(dice));
    }

    @Override
    long follow(ChoiceDomain domain, long rolled) {
        return related.isCopying() ? related.copy(domain, rolled) : rolled;
    }

    boolean mayRelateSingleChoices() {
        return relates && count < RelatedValues.FEW_CHOICES;
    }

    /** Records this many elements of one choice each, or none in a copy. Says how many it did. */
    int drawElements(int wanted, CollectionChoices.Roller roller) {
        if (related.isCopying()) {
            return 0;
        }
        int start = count;
        while (values.length - start < 2L * wanted) {
            grow();
        }
        count = start + 2 * wanted;
        Arrays.fill(values, start, count, 1);
        roller.roll(dice, values, start + 1, count);
        if (relates) {
            related.closeElements(start);
        }
        return wanted;
    }

    @Override
    int plan(int min, int max) {
        int room = max - min;
        boolean roomy = count < LARGE_CASE;
        int bound = dice.bound();
        if (bound < 0) {
            return min;
        }
        if (bound > 0 && roomy && room <= (sequenceDepth == 0 ? LARGEST_BOUND_TRIED : 256)) {
            return max;
        }
        int roll = dice.below(32);
        int reach = roll < 12 ? 4 : roll < 24 ? 16 : roll < 31 ? 64 : 320;
        int scaled = roomy ? Math.max(3, reach >> Math.min(8, sequenceDepth + sequenceDepth / 2)) : 2;
        return room < 4 ? min + dice.below(room + 1) : min + 1 + dice.below(Math.min(room - 1, scaled));
    }

    @Override
    int open(int label) {
        if (relates && label != ELEMENT) {
            related.open(label);
        }
        return count;
    }

    @Override
    void close(int span, int label) {
        if (relates) {
            related.close(span, label);
        }
    }

    @Override
    void cancel(int span) {
        close(span, ELEMENT);
    }

    @Override
    void rewind(int position) {
        if (relates) {
            related.rewind(position);
        }
        super.rewind(position);
    }
}
