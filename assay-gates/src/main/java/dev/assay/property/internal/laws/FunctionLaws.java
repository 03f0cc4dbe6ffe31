package dev.assay.property.internal.laws;

import dev.assay.gen.Gen;
import dev.assay.internal.builder.Builders;
import dev.assay.internal.choice.Generator;
import dev.assay.internal.text.ValueFormatter;
import dev.assay.property.internal.PropertyDefinition;
import dev.assay.property.internal.ThrowingFunctions;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Laws about functions. Where a function is called twice, it gets a value of its own each time, and may change it. */
public final class FunctionLaws {
    /** A value, and an equal one made from the same choices. */
    private record Twins<T>(T first, T second) implements ValueFormatter.Own {
        @Override
        public String shown() {
            return ValueFormatter.of(first);
        }
    }

    private record Orders<T>(List<T> given, List<T> shuffled) implements ValueFormatter.Own {
        @Override
        public String shown() {
            return ValueFormatter.of(given) + " and " + ValueFormatter.of(shuffled);
        }
    }

    /** Stands for an exception among results. */
    private record Threw(Class<?> type) implements ValueFormatter.Own {
        @Override
        public String shown() {
            return "a thrown " + type.getSimpleName();
        }
    }

    private FunctionLaws() {}

    public static <T, E> PropertyDefinition roundTrip(
            Gen<T> gen,
            ThrowingFunctions.Call<? super T, E> encode,
            ThrowingFunctions.Call<? super E, ? extends T> decode) {
        return twice(
                gen,
                (value, twin) -> FirstDifference.requireNone(
                        "the round trip changed the value", twin, decode.apply(encode.apply(value))));
    }

    public static <T, E> PropertyDefinition exactRoundTrip(
            Gen<T> gen,
            ThrowingFunctions.Call<? super T, E> encode,
            ThrowingFunctions.Call<? super E, ? extends T> decode) {
        return twice(gen, (value, twin) -> {
            Object first = snapshot(encode.apply(twin));
            FirstDifference.requireNone(
                    "the second encoding differs", first, snapshot(encode.apply(decode.apply(encode.apply(value)))));
        });
    }

    public static <T> PropertyDefinition idempotent(Gen<T> gen, ThrowingFunctions.Call<T, T> function) {
        return twice(
                        gen,
                        (value, twin) -> FirstDifference.requireNone(
                                "the second application changed the value",
                                function.apply(twin),
                                function.apply(function.apply(value))))
                .as(PropertyDefinition.Kind.IDEMPOTENT);
    }

    public static <T> PropertyDefinition agrees(
            Gen<T> gen, ThrowingFunctions.Call<? super T, ?> subject, ThrowingFunctions.Call<? super T, ?> reference) {
        return twice(gen, (value, twin) -> {
            Object expected = outcome(() -> reference.apply(twin));
            // An exception that the reference does not share goes up as it is, with its trace.
            Object actual = expected instanceof Threw ? outcome(() -> subject.apply(value)) : subject.apply(value);

            FirstDifference.requireNone("it disagrees with the reference", expected, actual);
        });
    }

    public static <T> PropertyDefinition orderIndependent(
            Gen<List<T>> gen, ThrowingFunctions.Call<List<T>, ?> function) {
        Gen<Orders<T>> orders =
                gen.flatMap(list -> Gen.permutations(list).map(shuffled -> new Orders<>(list, shuffled)));
        return PropertyDefinition.of(List.of(Builders.generatorOf(orders)), values -> {
                    Orders<T> both = values.all().get(0) instanceof List<?> ? reversed(values.at(0)) : values.at(0);
                    FirstDifference.requireNone(
                            "the order changed the result",
                            function.apply(new ArrayList<>(both.given())),
                            function.apply(both.shuffled()));
                })
                .as(PropertyDefinition.Kind.CONSISTENT);
    }

    private interface Attempt {
        @Nullable
        Object get() throws Throwable;
    }

    /** The result, or the type of exception in its place. */
    private static @Nullable Object outcome(Attempt attempt) throws Throwable {
        try {
            return attempt.get();
        } catch (Exception e) {
            return new Threw(e.getClass());
        }
    }

    /** An explicit example is a single value, which then stands for both twins. */
    private static <T> PropertyDefinition twice(Gen<T> gen, ThrowingFunctions.Body2<T, T> body) {
        Generator<T> one = Builders.generatorOf(gen);
        Generator<Twins<T>> twins = new Generator<>(source -> source.drawTwice(one, Twins::new), "twins");
        return PropertyDefinition.of(List.of(twins), values -> {
                    Twins<T> both = values.all().get(0) instanceof Twins<?>
                            ? values.at(0)
                            : new Twins<T>(values.at(0), values.at(0));
                    body.test(both.first(), both.second());
                })
                .as(PropertyDefinition.Kind.LAW);
    }

    private static <T> Orders<T> reversed(List<T> example) {
        List<T> reversed = new ArrayList<>(example);
        Collections.reverse(reversed);
        return new Orders<>(example, reversed);
    }

    /** An encoder may hand out a buffer that it uses again. */
    private static @Nullable Object snapshot(@Nullable Object encoded) {
        if (encoded instanceof ByteBuffer buffer) {
            byte[] bytes = new byte[buffer.remaining()];
            buffer.duplicate().get(bytes);
            return bytes;
        }
        return encoded instanceof CharSequence text
                ? text.toString()
                : encoded instanceof byte[] bytes ? bytes.clone() : encoded;
    }
}
