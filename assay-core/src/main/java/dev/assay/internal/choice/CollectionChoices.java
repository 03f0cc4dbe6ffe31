package dev.assay.internal.choice;

import java.util.List;

/** A run of elements, each announced by a choice of its own, so that deleting one leaves the others as they were. */
public final class CollectionChoices {
    private static final int NONE = -1;
    private static final int MAX_RESERVED = 1_024;

    /** Rolls many choices in a loop of its own, which the JIT compiles long before it gets to a whole generator. */
    public interface Roller {
        /** Writes a choice at every second position, from the first up to the end. */
        void roll(SeededRandom dice, long[] choices, int first, int end);
    }

    private final ChoiceSource source;
    private final int min;
    private final int max;
    private int planned;
    private int size;
    private int span = NONE;
    private int elementStart;

    CollectionChoices(ChoiceSource source, int min, int max, int planned) {
        this.source = source;
        this.min = min;
        this.max = max;
        this.planned = planned;
    }

    /** Whether to draw another element. It must be called until it says no. */
    public boolean more() {
        return more(true);
    }

    /** The same, for a sequence that may be full before it has all its elements. */
    public boolean more(boolean hasRoom) {
        if (span != NONE) {
            source.close(span, ChoiceSource.ELEMENT);
        }
        elementStart = source.count;
        span = source.open(ChoiceSource.ELEMENT);
        if (source.more(size < min, hasRoom && size < max, size < planned)) {
            size++;
            return true;
        }
        source.cancel(span);
        source.sequenceDepth--;
        return false;
    }

    /** After an element, adds all the others at once if they are plain numbers that {@link #drawRest} can draw. */
    public <T> void addRest(Generator<T> element, List<T> list) {
        Generator.OneNumber<T> number = element.number;
        if (number != null && source instanceof RandomSource random && !random.mayRelateSingleChoices()) {
            int drawn = drawRest(number.range());
            number.addAll(source.values, source.count - 2 * drawn + 1, source.count, list);
        }
    }

    /**
     * After an element, draws all the others in one tight loop, each of one choice, and says how many. It draws none
     * unless chance alone decides them.
     */
    public int drawRest(Roller roll) {
        int wanted = remaining();
        if (wanted <= 0 || !(source instanceof RandomSource random)) {
            return 0;
        }
        source.close(span, ChoiceSource.ELEMENT);
        span = NONE;
        int drawn = random.drawElements(wanted, roll);
        size += drawn;
        return drawn;
    }

    /** How many more elements chance has in mind. */
    public int remaining() {
        return Math.max(min, Math.min(max, planned)) - size;
    }

    /**
     * Takes back the last element, for which no value could be found, and ends the sequence there.
     *
     * @throws Discard if the sequence would be too short
     */
    public void giveUp(Discard reason) {
        if (size <= min || source instanceof ReplaySource) {
            throw reason;
        }
        source.rewind(elementStart);
        span = NONE;
        planned = --size;
    }

    /** A capacity to start with. */
    public int likelySize() {
        return Math.min(MAX_RESERVED, Math.max(min, planned));
    }

    public int size() {
        return size;
    }
}
