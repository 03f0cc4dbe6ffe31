package dev.assay.internal.choice;

import dev.assay.internal.text.Formats;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Where the choices of one case come from. It records them all, and serves one thread. */
public abstract sealed class ChoiceSource permits RandomSource, ReplaySource, FuzzerSource {
    /** The label of the span around one element of a sequence and the choice that announces it. */
    static final int ELEMENT = 0;

    private static final int MAX_CHOICES = 4_000_000;
    private static final int MAX_ATTEMPTS = 32;
    private static final int DEEP_RECURSION = 6;
    private static final int MANY_RECURSIONS = 64;
    private static final int ENDLESS_RECURSION = 200;
    private static final long[] NO_CHOICES = {};
    private static final IntegerRange MUST_GO_ON = new IntegerRange(ChoiceDomain.Role.MORE, 1, 1);
    private static final IntegerRange MAY_GO_ON = new IntegerRange(ChoiceDomain.Role.MORE, 0, 1);
    private static final IntegerRange MUST_END = new IntegerRange(ChoiceDomain.Role.MORE, 0, 0);

    long[] values = NO_CHOICES;
    int count;
    int sequenceDepth;
    private int recursionDepth;
    private int recursions;
    private @Nullable IdentityHashMap<Object, Object> state;
    private @Nullable Consumer<@Nullable Object> listener;

    public static ChoiceSource random(long seed) {
        return random(seed, SubjectConstants.NONE);
    }

    public static ChoiceSource random(long seed, SubjectConstants constants) {
        return new RandomSource(constants).restart(seed);
    }

    /** The same, but it takes over the source of a case that has ended, which had the same constants. */
    public static ChoiceSource random(long seed, SubjectConstants constants, @Nullable ChoiceSource ended) {
        return ended instanceof RandomSource random ? random.restart(seed) : random(seed, constants);
    }

    /** A choice that no longer fits becomes the nearest that does, and those past the end are the simplest. */
    public static ChoiceSource replaying(RecordedChoices recording) {
        return new ReplaySource(new ChoiceEdit(recording.values()));
    }

    /** Any bytes will do, and the empty input gives the simplest case. */
    public static ChoiceSource reading(byte[] fuzzerInput) {
        return new FuzzerSource(fuzzerInput);
    }

    /**
     * Makes a value.
     *
     * @throws Discard if a filter lets nothing through
     */
    public final <T> T draw(Generator<T> generator) {
        int span = open(generator.label);
        T value = generator.body.apply(this);
        close(span, generator.label);
        return value;
    }

    /** Draws until a value is wanted. Those that are not leave no trace in the recording. */
    public final <T> T drawWanted(Generator<T> generator, Predicate<? super T> wanted, String otherwise) {
        int start = count;
        for (int attempt = 1; ; attempt++) {
            T value = draw(generator);
            if (wanted.test(value)) {
                return value;
            }
            if (attempt == MAX_ATTEMPTS || this instanceof ReplaySource) {
                throw new Discard(otherwise);
            }
            rewind(start);
        }
    }

    /** Draws from a generator that may lead back to itself. Deep down, only the simplest structure is chosen. */
    public final <T> T drawRecursively(Generator<T> generator) {
        if (recursionDepth == ENDLESS_RECURSION) {
            throw new Discard("a generator recursed without end; put an alternative that does not recurse first");
        }
        recursions++;
        recursionDepth++;
        try {
            return draw(generator);
        } finally {
            if (--recursionDepth == 0) {
                recursions = 0;
            }
        }
    }

    public final long choose(ChoiceDomain domain) {
        return record(windsDown() && domain.role() == ChoiceDomain.Role.BRANCH ? follow(domain, 0) : next(domain));
    }

    /** A choice that the generator has rolled for itself, with {@link #dice}. */
    public final long choose(ChoiceDomain domain, long rolled) {
        return record(follow(domain, windsDown() && domain.role() == ChoiceDomain.Role.BRANCH ? 0 : rolled));
    }

    /** Present if the choices are random. */
    public @Nullable SeededRandom dice() {
        return null;
    }

    /** Starts a sequence of this many elements, both bounds included. */
    public final CollectionChoices sequence(int min, int max) {
        return sequence(min, max, min == max || windsDown() ? min : plan(min, max));
    }

    /** The same, with a length that the generator has rolled for itself. */
    public final CollectionChoices sequence(int min, int max, int rolled) {
        sequenceDepth++;
        return new CollectionChoices(this, min, max, rolled);
    }

    /** What generators share during a case, by the identity of a key. */
    public final IdentityHashMap<Object, Object> state() {
        if (state == null) {
            state = new IdentityHashMap<>();
        }
        return state;
    }

    /** Asks to be told of each value that the test itself draws, before the test can change it. */
    public final void listen(Consumer<@Nullable Object> newListener) {
        listener = newListener;
    }

    public final void tell(@Nullable Object drawn) {
        if (listener != null) {
            listener.accept(drawn);
        }
    }

    /** Makes a value, and an equal one from the same choices. */
    public final <T, R> R drawTwice(Generator<T> generator, BiFunction<T, T, R> both) {
        int start = count;
        T first = draw(generator);
        ChoiceSource again = new ReplaySource(new ChoiceEdit(Arrays.copyOfRange(values, start, count)));
        return both.apply(first, again.draw(generator));
    }

    /** How many choices have been made. It is the same at this point of a replay. */
    public final int position() {
        return count;
    }

    /** The choices so far. */
    public final RecordedChoices recording() {
        long[] recorded = values;
        return new RecordedChoices(Arrays.copyOf(recorded, Math.min(count, recorded.length)));
    }

    final boolean more(boolean must, boolean may, boolean planned) {
        IntegerRange domain = must ? MUST_GO_ON : may ? MAY_GO_ON : MUST_END;
        return record(follow(domain, must || (may && planned && !isSpent()) ? 1 : 0)) == 1;
    }

    final void forgetCase() {
        count = 0;
        sequenceDepth = 0;
        state = null;
    }

    abstract long next(ChoiceDomain domain);

    int plan(int min, int max) {
        return min;
    }

    long follow(ChoiceDomain domain, long rolled) {
        return rolled;
    }

    /** Starts a span, and gives what {@link #close} needs to end it. */
    int open(int label) {
        return 0;
    }

    void close(int span, int label) {}

    /** Turns the span just opened into nothing: it held only the end of a sequence. */
    void cancel(int span) {}

    boolean isSpent() {
        return false;
    }

    void rewind(int position) {
        count = position;
    }

    private boolean windsDown() {
        return recursionDepth > DEEP_RECURSION || recursions > MANY_RECURSIONS;
    }

    private long record(long value) {
        if (count == values.length) {
            grow();
        }
        values[count++] = value;
        return value;
    }

    final void grow() {
        if (values.length >= MAX_CHOICES) {
            throw new Discard("a value took more than " + Formats.count(MAX_CHOICES) + " choices to make");
        }
        values = Arrays.copyOf(values, Math.min(MAX_CHOICES, Math.max(64, 4 * values.length)));
    }
}
