package dev.assay.property.junit;

import dev.assay.gen.Gen;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Where an {@link Arbitrary} starts. */
public final class Arbitraries {
    private static final int PLACES = 2;

    private Arbitraries() {}

    /** Any of Assay's generators. */
    public static <T> Arbitrary<T> from(Gen<T> gen) {
        return () -> gen;
    }

    public static NumberArbitrary<Byte> bytes() {
        return whole(Byte.MIN_VALUE, Byte.MAX_VALUE, Long::byteValue);
    }

    public static NumberArbitrary<Short> shorts() {
        return whole(Short.MIN_VALUE, Short.MAX_VALUE, Long::shortValue);
    }

    public static NumberArbitrary<Integer> integers() {
        return NumberArbitrary.of(
                Integer.MIN_VALUE,
                Integer.MAX_VALUE,
                0,
                (min, max) -> Gen.integers(
                        min.max(BigDecimal.valueOf(Integer.MIN_VALUE)).intValueExact(),
                        max.min(BigDecimal.valueOf(Integer.MAX_VALUE)).intValueExact()));
    }

    public static NumberArbitrary<Long> longs() {
        return whole(Long.MIN_VALUE, Long.MAX_VALUE, same -> same);
    }

    public static NumberArbitrary<BigInteger> bigIntegers() {
        return NumberArbitrary.of(
                Long.MIN_VALUE,
                Long.MAX_VALUE,
                0,
                (min, max) -> Gen.bigIntegers(min.toBigInteger(), max.toBigInteger()));
    }

    public static NumberArbitrary<BigDecimal> bigDecimals() {
        return NumberArbitrary.of(
                -Double.MAX_VALUE, Double.MAX_VALUE, PLACES, (min, max) -> Gen.bigDecimals(min, max, min.scale()));
    }

    public static NumberArbitrary<Double> doubles() {
        return fractions(Double.MAX_VALUE, BigDecimal::doubleValue);
    }

    public static NumberArbitrary<Float> floats() {
        return fractions(Float.MAX_VALUE, BigDecimal::floatValue);
    }

    public static StringArbitrary strings() {
        return StringArbitrary.ANY;
    }

    public static CharacterArbitrary chars() {
        return CharacterArbitrary.ANY;
    }

    public static Arbitrary<Random> randoms() {
        return longs().map(Random::new);
    }

    /** No two in one case get the same seed, so that it can make unique ids. */
    public static <T> Arbitrary<T> randomValue(Function<Random, T> maker) {
        return from(Gen.of(Random.class)).map(maker);
    }

    public static <T> Arbitrary<T> just(T value) {
        return from(Gen.constant(value));
    }

    /** A new value for each case. */
    public static <T> Arbitrary<T> create(Supplier<T> maker) {
        return just(maker).map(Supplier::get);
    }

    @SafeVarargs
    @SuppressWarnings("varargs") // The array is only read.
    public static <T> Arbitrary<T> of(T... values) {
        return of(Arrays.asList(values));
    }

    public static <T> Arbitrary<T> of(Collection<? extends T> values) {
        return from(Gen.elements(new ArrayList<T>(values)));
    }

    public static Arbitrary<Character> of(char[] values) {
        return chars().with(values);
    }

    public static <T extends Enum<T>> Arbitrary<T> of(Class<T> type) {
        return of(type.getEnumConstants());
    }

    /** Derived as {@code Gen.of} does. */
    public static <T> Arbitrary<T> forType(Class<T> type) {
        return from(Gen.of(type));
    }

    @SafeVarargs
    @SuppressWarnings("varargs") // The array is only read.
    public static <T> Arbitrary<T> oneOf(Arbitrary<? extends T>... alternatives) {
        return oneOf(Arrays.asList(alternatives));
    }

    public static <T> Arbitrary<T> oneOf(Collection<? extends Arbitrary<? extends T>> alternatives) {
        List<Gen<? extends T>> gens = new ArrayList<>();
        alternatives.forEach(alternative -> gens.add(alternative.gen()));
        return from(Gen.oneOf(gens));
    }

    /** Each value comes up in proportion to the weight before it. */
    @SafeVarargs
    public static <T> Arbitrary<T> frequency(Tuple.Tuple2<Integer, ? extends T>... weighted) {
        List<Tuple.Tuple2<Integer, Arbitrary<T>>> constants = new ArrayList<>();
        for (Tuple.Tuple2<Integer, ? extends T> value : weighted) {
            constants.add(Tuple.of(value.get1(), just(value.get2())));
        }
        return frequencyOf(constants);
    }

    @SafeVarargs
    @SuppressWarnings("varargs") // The array is only read.
    public static <T> Arbitrary<T> frequencyOf(Tuple.Tuple2<Integer, ? extends Arbitrary<? extends T>>... weighted) {
        return frequencyOf(Arrays.asList(weighted));
    }

    public static <T> Arbitrary<T> frequencyOf(
            List<? extends Tuple.Tuple2<Integer, ? extends Arbitrary<? extends T>>> weighted) {
        List<Gen<? extends T>> gens = new ArrayList<>();
        for (Tuple.Tuple2<Integer, ? extends Arbitrary<? extends T>> alternative : weighted) {
            if (alternative.get1() != 0) {
                gens.add(alternative.get2().gen().weighted(alternative.get1()));
            }
        }
        return from(Gen.oneOf(gens));
    }

    @SafeVarargs
    @SuppressWarnings("varargs") // The array is only read.
    public static <T> Arbitrary<List<T>> shuffle(T... values) {
        return shuffle(Arrays.asList(values));
    }

    public static <T> Arbitrary<List<T>> shuffle(List<? extends T> values) {
        return from(Gen.permutations(values));
    }

    public static <T> SizableArbitrary<T, Set<T>> subsetOf(Collection<? extends T> values) {
        return Arbitraries.<T>of(values).set().ofMaxSize(values.size());
    }

    @SafeVarargs
    @SuppressWarnings("varargs") // The array is only read.
    public static <T> SizableArbitrary<T, Set<T>> subsetOf(T... values) {
        return subsetOf(Arrays.asList(values));
    }

    public static <K, V> Arbitrary<Map.Entry<K, V>> entries(Arbitrary<K> keys, Arbitrary<V> values) {
        return Combinators.combine(keys, values).as(AbstractMap.SimpleEntry::new);
    }

    public static <K, V> SizableArbitrary<Map.Entry<K, V>, Map<K, V>> maps(Arbitrary<K> keys, Arbitrary<V> values) {
        return SizableArbitrary.of(entries(keys, values), entries -> {
                    Map<K, V> map = new LinkedHashMap<>();
                    entries.forEach(entry -> map.put(entry.getKey(), entry.getValue()));
                    return map;
                })
                .uniqueElements(Map.Entry::getKey);
    }

    /** For arbitraries that refer to each other. Deep down, first alternatives and empty collections end the value. */
    public static <T> Arbitrary<T> lazy(Supplier<? extends Arbitrary<T>> arbitrary) {
        return from(Gen.lazy(() -> arbitrary.get().gen()));
    }

    /** One of several. The first must not lead back here. */
    @SafeVarargs
    public static <T> Arbitrary<T> lazyOf(Supplier<? extends Arbitrary<? extends T>>... alternatives) {
        List<Arbitrary<T>> lazies = new ArrayList<>();
        for (Supplier<? extends Arbitrary<? extends T>> alternative : alternatives) {
            lazies.add(lazy(() -> alternative.get().<T>map(same -> same)));
        }
        return oneOf(lazies);
    }

    /** Applies the step to the base this many times. */
    public static <T> Arbitrary<T> recursive(
            Supplier<? extends Arbitrary<T>> base, Function<Arbitrary<T>, ? extends Arbitrary<T>> step, int depth) {
        return depth == 0 ? base.get() : step.apply(recursive(base, step, depth - 1));
    }

    public static <T> Arbitrary<T> recursive(
            Supplier<? extends Arbitrary<T>> base,
            Function<Arbitrary<T>, ? extends Arbitrary<T>> step,
            int minDepth,
            int maxDepth) {
        return oneOf(IntStream.rangeClosed(minDepth, maxDepth)
                .mapToObj(depth -> recursive(base, step, depth))
                .toList());
    }

    private static <T extends Number> NumberArbitrary<T> whole(long least, long most, Function<Long, T> convert) {
        return NumberArbitrary.of(least, most, 0, (low, high) -> {
            long min = Math.max(least, low.longValueExact());
            long max = Math.min(most, high.longValueExact());
            return Gen.longs(min, max).map(convert);
        });
    }

    private static <T extends Number> NumberArbitrary<T> fractions(double most, Function<BigDecimal, T> convert) {
        return NumberArbitrary.of(-most, most, PLACES, (low, high) -> {
            double min = Math.max(-most, low.doubleValue());
            double max = Math.min(most, high.doubleValue());
            return Gen.doubles(min, max)
                    .map(real -> convert.apply(BigDecimal.valueOf(real).setScale(low.scale(), RoundingMode.HALF_EVEN)));
        });
    }
}
