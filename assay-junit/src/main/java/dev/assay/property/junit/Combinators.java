package dev.assay.property.junit;

import dev.assay.gen.Combiner;
import dev.assay.gen.Gen;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Makes one value from several, as in {@code combine(names, ages).as(Person::new)}. */
public final class Combinators {
    public interface Combinator2<A, B> {
        <R> Arbitrary<R> as(BiFunction<? super A, ? super B, R> combiner);

        default <R> Arbitrary<R> flatAs(BiFunction<? super A, ? super B, Arbitrary<R>> combiner) {
            return as(combiner).flatMap(next -> next);
        }
    }

    public interface Combinator3<A, B, C> {
        <R> Arbitrary<R> as(Combiner.Of3<? super A, ? super B, ? super C, R> combiner);

        default <R> Arbitrary<R> flatAs(Combiner.Of3<? super A, ? super B, ? super C, Arbitrary<R>> combiner) {
            return as(combiner).flatMap(next -> next);
        }
    }

    public interface Combinator4<A, B, C, D> {
        <R> Arbitrary<R> as(Combiner.Of4<? super A, ? super B, ? super C, ? super D, R> combiner);

        default <R> Arbitrary<R> flatAs(
                Combiner.Of4<? super A, ? super B, ? super C, ? super D, Arbitrary<R>> combiner) {
            return as(combiner).flatMap(next -> next);
        }
    }

    public interface Combinator5<A, B, C, D, E> {
        <R> Arbitrary<R> as(Combiner.Of5<? super A, ? super B, ? super C, ? super D, ? super E, R> combiner);

        default <R> Arbitrary<R> flatAs(
                Combiner.Of5<? super A, ? super B, ? super C, ? super D, ? super E, Arbitrary<R>> combiner) {
            return as(combiner).flatMap(next -> next);
        }
    }

    public interface Combinator6<A, B, C, D, E, F> {
        <R> Arbitrary<R> as(Combiner.Of6<? super A, ? super B, ? super C, ? super D, ? super E, ? super F, R> combiner);

        default <R> Arbitrary<R> flatAs(
                Combiner.Of6<? super A, ? super B, ? super C, ? super D, ? super E, ? super F, Arbitrary<R>> combiner) {
            return as(combiner).flatMap(next -> next);
        }
    }

    public interface Combinator7<A, B, C, D, E, F, G> {
        <R> Arbitrary<R> as(
                Combiner.Of7<? super A, ? super B, ? super C, ? super D, ? super E, ? super F, ? super G, R> combiner);

        default <R> Arbitrary<R> flatAs(
                Combiner.Of7<? super A, ? super B, ? super C, ? super D, ? super E, ? super F, ? super G, Arbitrary<R>>
                        combiner) {
            return as(combiner).flatMap(next -> next);
        }
    }

    public interface Combinator8<A, B, C, D, E, F, G, H> {
        <R> Arbitrary<R> as(
                Combiner.Of8<? super A, ? super B, ? super C, ? super D, ? super E, ? super F, ? super G, ? super H, R>
                        combiner);

        default <R> Arbitrary<R> flatAs(
                Combiner.Of8<
                                ? super A,
                                ? super B,
                                ? super C,
                                ? super D,
                                ? super E,
                                ? super F,
                                ? super G,
                                ? super H,
                                Arbitrary<R>>
                        combiner) {
            return as(combiner).flatMap(next -> next);
        }
    }

    public interface ListCombinator<T> {
        <R> Arbitrary<R> as(Function<List<T>, R> combiner);

        default <R> Arbitrary<R> flatAs(Function<List<T>, Arbitrary<R>> combiner) {
            return as(combiner).flatMap(next -> next);
        }
    }

    private Combinators() {}

    public static <A, B> Combinator2<A, B> combine(Arbitrary<A> a, Arbitrary<B> b) {
        return new Combinator2<>() {
            @Override
            public <R> Arbitrary<R> as(BiFunction<? super A, ? super B, R> combiner) {
                return Arbitraries.from(Gen.combine(a.gen(), b.gen(), combiner));
            }
        };
    }

    public static <A, B, C> Combinator3<A, B, C> combine(Arbitrary<A> a, Arbitrary<B> b, Arbitrary<C> c) {
        return new Combinator3<>() {
            @Override
            public <R> Arbitrary<R> as(Combiner.Of3<? super A, ? super B, ? super C, R> combiner) {
                return Arbitraries.from(Gen.combine(a.gen(), b.gen(), c.gen(), combiner));
            }
        };
    }

    public static <A, B, C, D> Combinator4<A, B, C, D> combine(
            Arbitrary<A> a, Arbitrary<B> b, Arbitrary<C> c, Arbitrary<D> d) {
        return new Combinator4<>() {
            @Override
            public <R> Arbitrary<R> as(Combiner.Of4<? super A, ? super B, ? super C, ? super D, R> combiner) {
                return Arbitraries.from(Gen.combine(a.gen(), b.gen(), c.gen(), d.gen(), combiner));
            }
        };
    }

    public static <A, B, C, D, E> Combinator5<A, B, C, D, E> combine(
            Arbitrary<A> a, Arbitrary<B> b, Arbitrary<C> c, Arbitrary<D> d, Arbitrary<E> e) {
        return new Combinator5<>() {
            @Override
            public <R> Arbitrary<R> as(
                    Combiner.Of5<? super A, ? super B, ? super C, ? super D, ? super E, R> combiner) {
                return Arbitraries.from(Gen.combine(a.gen(), b.gen(), c.gen(), d.gen(), e.gen(), combiner));
            }
        };
    }

    public static <A, B, C, D, E, F> Combinator6<A, B, C, D, E, F> combine(
            Arbitrary<A> a, Arbitrary<B> b, Arbitrary<C> c, Arbitrary<D> d, Arbitrary<E> e, Arbitrary<F> f) {
        return new Combinator6<>() {
            @Override
            public <R> Arbitrary<R> as(
                    Combiner.Of6<? super A, ? super B, ? super C, ? super D, ? super E, ? super F, R> combiner) {
                return Arbitraries.from(Gen.combine(a.gen(), b.gen(), c.gen(), d.gen(), e.gen(), f.gen(), combiner));
            }
        };
    }

    public static <A, B, C, D, E, F, G> Combinator7<A, B, C, D, E, F, G> combine(
            Arbitrary<A> a,
            Arbitrary<B> b,
            Arbitrary<C> c,
            Arbitrary<D> d,
            Arbitrary<E> e,
            Arbitrary<F> f,
            Arbitrary<G> g) {
        return new Combinator7<>() {
            @Override
            public <R> Arbitrary<R> as(
                    Combiner.Of7<? super A, ? super B, ? super C, ? super D, ? super E, ? super F, ? super G, R>
                            combiner) {
                return Arbitraries.from(
                        Gen.combine(a.gen(), b.gen(), c.gen(), d.gen(), e.gen(), f.gen(), g.gen(), combiner));
            }
        };
    }

    public static <A, B, C, D, E, F, G, H> Combinator8<A, B, C, D, E, F, G, H> combine(
            Arbitrary<A> a,
            Arbitrary<B> b,
            Arbitrary<C> c,
            Arbitrary<D> d,
            Arbitrary<E> e,
            Arbitrary<F> f,
            Arbitrary<G> g,
            Arbitrary<H> h) {
        return new Combinator8<>() {
            @Override
            public <R> Arbitrary<R> as(
                    Combiner.Of8<
                                    ? super A,
                                    ? super B,
                                    ? super C,
                                    ? super D,
                                    ? super E,
                                    ? super F,
                                    ? super G,
                                    ? super H,
                                    R>
                            combiner) {
                return Arbitraries.from(
                        Gen.combine(a.gen(), b.gen(), c.gen(), d.gen(), e.gen(), f.gen(), g.gen(), h.gen(), combiner));
            }
        };
    }

    public static <T> ListCombinator<T> combine(List<? extends Arbitrary<T>> parts) {
        return new ListCombinator<>() {
            @Override
            public <R> Arbitrary<R> as(Function<List<T>, R> combiner) {
                return Arbitraries.from(
                        Gen.combine(parts.stream().map(Arbitrary::gen).toList(), combiner));
            }
        };
    }
}
