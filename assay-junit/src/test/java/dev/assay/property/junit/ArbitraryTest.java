package dev.assay.property.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.internal.builder.Builders;
import dev.assay.internal.choice.ChoiceSource;
import dev.assay.internal.choice.Generator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArbitraryTest {
    private static <T> List<T> samples(Arbitrary<T> arbitrary) {
        return arbitrary.gen().samples(200, 1);
    }

    @Test
    void aRareFilterFillsAListAndItsChoicesReplay() {
        Generator<List<Integer>> lists = Builders.generatorOf(Arbitraries.integers()
                .between(0, 999)
                .filter(number -> number % 20 == 7)
                .list()
                .ofSize(20)
                .gen());

        for (int seed = 0; seed < 100; seed++) {
            ChoiceSource source = ChoiceSource.random(seed);
            List<Integer> list = source.draw(lists);

            assertThat(list).hasSize(20).allMatch(number -> number % 20 == 7);
            assertThat(ChoiceSource.replaying(source.recording()).draw(lists)).isEqualTo(list);
        }
    }

    @Test
    void aFilterThatLetsNothingThroughGivesUp() {
        assertThatThrownBy(Arbitraries.just(1).filter(one -> false)::sample).hasMessageContaining("a filter rejected");
    }

    @Test
    void onlyTheNamedExceptionsAreIgnored() {
        Arbitrary<Integer> parsed = Arbitraries.of("1", "x", "2").map(Integer::parseInt);

        assertThat(samples(parsed.ignoreException(IllegalArgumentException.class)))
                .containsOnly(1, 2);
        assertThatThrownBy(() -> samples(parsed.ignoreException(ArithmeticException.class)))
                .isInstanceOf(NumberFormatException.class);
    }

    @Test
    void surrogatesComeUpWhenTheyAreAskedFor() {
        char high = Character.MAX_HIGH_SURROGATE;
        char low = Character.MIN_LOW_SURROGATE;

        assertThat(samples(Arbitraries.chars().range(high, low))).containsOnly(high, low);
        assertThat(samples(Arbitraries.strings().withCharRange(high, low).ofLength(1)))
                .containsOnly("" + high, "" + low);
        assertThat(samples(Arbitraries.strings().withChars("a😀").ofMaxLength(2)))
                .containsOnly("", "a", "aa", "😀");
        assertThat(samples(Arbitraries.chars().all())).noneMatch(Character::isSurrogate);
    }

    @Test
    void eachNarrowingGivesAllThatItAllowsAndNothingElse() {
        assertThat(samples(Arbitraries.subsetOf(1, 2))).containsOnly(Set.of(), Set.of(1), Set.of(2), Set.of(1, 2));
        assertThat(samples(Arbitraries.chars().range('a', 'b').tuple2()).stream()
                        .map(pair -> "" + pair.get1() + pair.get2()))
                .containsOnly("aa", "ab", "ba", "bb");
        assertThat(samples(
                        Arbitraries.strings().withChars("abc").excludeChars('b').ofLength(1)))
                .containsOnly("a", "c");
        assertThat(samples(Arbitraries.doubles().between(0, 0.2).ofScale(1))).containsOnly(0.0, 0.1, 0.2);
        assertThat(samples(Arbitraries.frequencyOf(
                        Tuple.of(3, Arbitraries.just("often")), Tuple.of(0, Arbitraries.just("never")))))
                .containsOnly("often");
    }

    @Test
    void randomValuesDoNotRepeatWithinACase() {
        assertThat(samples(Arbitraries.randomValue(Random::nextLong).list().ofSize(10)))
                .allSatisfy(ids -> assertThat(ids).doesNotHaveDuplicates());
    }

    @Test
    void anEmptyAlphabetIsAnError() {
        assertThatThrownBy(Arbitraries.chars().with("")::gen).hasMessageContaining("alphabet");
    }

    @Test
    void anOptionalIsPresentForItsShare() {
        assertThat(samples(Arbitraries.just(1).optional(1))).containsOnly(Optional.of(1));
        assertThat(samples(Arbitraries.just(1).optional(0.1)).stream().filter(Optional::isPresent))
                .hasSizeBetween(1, 60);
    }

    @Test
    void combinedValuesKeepTheirOrder() {
        assertThat(Combinators.combine(Arbitraries.just("a"), Arbitraries.just("b"), Arbitraries.just("c"))
                        .flatAs((a, b, c) -> Arbitraries.just(a + b + c))
                        .tuple4()
                        .sample())
                .isEqualTo(Tuple.of("abc", "abc", "abc", "abc"));
        assertThat(Combinators.combine(Stream.of(1, 2).map(Arbitraries::just).toList())
                        .as(List::toString)
                        .sample())
                .isEqualTo("[1, 2]");
    }
}
