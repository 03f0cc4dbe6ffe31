package dev.assay.property.junit;

import dev.assay.gen.Gen;
import dev.assay.gen.internal.CollectionGenerators;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A {@link Gen} under jqwik's names. It is immutable, and {@link Arbitraries} makes one. */
public interface Arbitrary<T> {
    Gen<T> gen();

    default <R> Arbitrary<R> map(Function<? super T, ? extends R> change) {
        return Arbitraries.from(gen().map(change));
    }

    default <R> Arbitrary<R> flatMap(Function<? super T, ? extends Arbitrary<R>> next) {
        return Arbitraries.from(gen().flatMap(value -> next.apply(value).gen()));
    }

    /** Tries 1,024 values, and then discards the case. */
    default Arbitrary<T> filter(Predicate<? super T> wanted) {
        return Attempt.firstWanted(gen().map(value -> new Attempt<>(value, wanted.test(value))));
    }

    /** Filters out the values that throw this while they are made. */
    default Arbitrary<T> ignoreException(Class<? extends Throwable> type) {
        return Attempt.firstWanted(Attempt.catching(gen(), List.of(type)));
    }

    @SuppressWarnings("unchecked") // The array is only read.
    default Arbitrary<T> ignoreExceptions(Class<? extends Throwable>... types) {
        return Attempt.firstWanted(Attempt.catching(gen(), List.of(types)));
    }

    /** Another value at each call. No seed repeats it, so it is for use outside a property. */
    default T sample() {
        return gen().samples(1, ThreadLocalRandom.current().nextLong()).get(0);
    }

    /** Null for this share of the values, from 0 to 1. */
    @SuppressWarnings("NullAway") // Null is the value.
    default Arbitrary<T> injectNull(double share) {
        int nulls = (int) Math.round(1_000_000 * share);
        return Arbitraries.frequencyOf(Tuple.of(nulls, Arbitraries.just(null)), Tuple.of(1_000_000 - nulls, this));
    }

    default Arbitrary<Optional<T>> optional() {
        return Arbitraries.from(Gen.optionals(gen()));
    }

    /** Present for this share of the values, from 0 to 1. */
    default Arbitrary<Optional<T>> optional(double share) {
        return injectNull(1 - share).map(Optional::ofNullable);
    }

    default SizableArbitrary<T, List<T>> list() {
        return SizableArbitrary.of(this, list -> list);
    }

    default SizableArbitrary<T, Set<T>> set() {
        return SizableArbitrary.<T, Set<T>>of(this, LinkedHashSet::new).uniqueElements();
    }

    default SizableArbitrary<T, Stream<T>> stream() {
        return SizableArbitrary.of(this, List::stream);
    }

    default SizableArbitrary<T, Iterator<T>> iterator() {
        return SizableArbitrary.of(this, List::iterator);
    }

    /** The type is that of the array, as in {@code int[].class}. */
    default <A> SizableArbitrary<T, A> array(Class<A> type) {
        return SizableArbitrary.of(this, list -> type.cast(CollectionGenerators.array(type, list)));
    }

    default Arbitrary<Tuple.Tuple2<T, T>> tuple2() {
        return Combinators.combine(this, this).as(Tuple::of);
    }

    default Arbitrary<Tuple.Tuple3<T, T, T>> tuple3() {
        return Combinators.combine(this, this, this).as(Tuple::of);
    }

    default Arbitrary<Tuple.Tuple4<T, T, T, T>> tuple4() {
        return Combinators.combine(this, this, this, this).as(Tuple::of);
    }
}
