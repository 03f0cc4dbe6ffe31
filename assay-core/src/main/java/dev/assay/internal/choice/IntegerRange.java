package dev.assay.internal.choice;

/** Whole numbers from one bound to another, both included. */
public record IntegerRange(Role role, long min, long max) implements ChoiceDomain, CollectionChoices.Roller {
    public static IntegerRange numbers(long min, long max) {
        return new IntegerRange(Role.NUMBER, min, max);
    }

    public static IntegerRange branches(int count) {
        return new IntegerRange(Role.BRANCH, 0, count - 1L);
    }

    @Override
    public long sample(SeededRandom dice) {
        return isEven() ? dice.between(min, max) : dice.numbers.sample(min, max);
    }

    @Override
    public void roll(SeededRandom dice, long[] choices, int first, int end) {
        boolean hasRuns = !isEven() && (max - min) >>> Integer.SIZE == 0;
        for (int position = first; position < end; ) {
            choices[position] = sample(dice);
            position = hasRuns ? dice.numbers.continueRun(choices, position + 2, end) : position + 2;
        }
    }

    private boolean isEven() {
        return role != Role.NUMBER || Long.compareUnsigned(max - min, 10) < 0;
    }
}
