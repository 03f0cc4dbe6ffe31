package dev.assay.internal.choice;

import java.util.List;
import java.util.function.Function;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** A function of a source of choices. It keeps the source out of the public API. */
public final class Generator<T> {
    /** Generators with the same label make the same kind of value, so the choices of one may stand for another's. */
    final int label;

    final Function<ChoiceSource, ? extends T> body;

    /** Present if all that it does is choose one number, which lets a list draw many at once. */
    final @Nullable OneNumber<T> number;

    record OneNumber<T>(IntegerRange range, LongFunction<? extends T> value) {
        /** Adds the value of every second choice. */
        void addAll(long[] choices, int first, int end, List<T> list) {
            for (int position = first; position < end; position += 2) {
                list.add(value.apply(choices[position]));
            }
        }
    }

    /** The kind is made of strings and of other generators. */
    public Generator(Function<ChoiceSource, ? extends T> body, Object... kind) {
        this(null, body, kind);
    }

    private Generator(@Nullable OneNumber<T> number, Function<ChoiceSource, ? extends T> body, Object... kind) {
        int hash = 0;
        for (Object part : kind) {
            hash = 31 * hash + (part instanceof Generator<?> inner ? inner.label : part.hashCode());
        }
        this.label = hash;
        this.body = body;
        this.number = number;
    }

    public static <T> Generator<T> ofNumber(IntegerRange range, LongFunction<? extends T> value) {
        return new Generator<>(new OneNumber<>(range, value), source -> value.apply(source.choose(range)), "number");
    }

    /** Makes the same choices, and changes the result. */
    public static <T, R> Generator<R> mapping(Generator<T> from, Function<? super T, ? extends R> change) {
        OneNumber<T> number = from.number;
        return number == null
                ? new Generator<>(source -> change.apply(from.body.apply(source)), from)
                : ofNumber(number.range, chosen -> change.apply(number.value.apply(chosen)));
    }
}
