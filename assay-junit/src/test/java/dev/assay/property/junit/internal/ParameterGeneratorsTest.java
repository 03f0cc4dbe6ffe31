package dev.assay.property.junit.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.gen.Gen;
import dev.assay.junit.internal.engine.TestInstances;
import dev.assay.property.junit.AlphaChars;
import dev.assay.property.junit.Arbitraries;
import dev.assay.property.junit.Arbitrary;
import dev.assay.property.junit.BigRange;
import dev.assay.property.junit.Chars;
import dev.assay.property.junit.DoubleRange;
import dev.assay.property.junit.ForAll;
import dev.assay.property.junit.From;
import dev.assay.property.junit.IntRange;
import dev.assay.property.junit.Negative;
import dev.assay.property.junit.NotBlank;
import dev.assay.property.junit.NumericChars;
import dev.assay.property.junit.Positive;
import dev.assay.property.junit.Provide;
import dev.assay.property.junit.Scale;
import dev.assay.property.junit.Size;
import dev.assay.property.junit.StringLength;
import dev.assay.property.junit.UniqueElements;
import dev.assay.property.junit.UpperChars;
import dev.assay.property.junit.WithNull;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParameterGeneratorsTest {
    @Retention(RetentionPolicy.RUNTIME)
    @NumericChars
    @Chars('-')
    @Chars('+')
    @StringLength(min = 2, max = 4)
    @interface Code {}

    record Box<T>(T content, @IntRange(min = 1, max = 3) int count) {}

    interface Laws<T> {
        default void inherited(@ForAll List<T> values) {}

        @Provide
        Arbitrary<T> favourite();
    }

    @SuppressWarnings("unused") // They are only read by reflection.
    static final class Methods implements Laws<DayOfWeek> {
        void numbers(
                @ForAll @Positive @IntRange(max = 3) int small,
                @ForAll @IntRange(min = 126) byte high,
                @ForAll @DoubleRange(max = 0.03, minIncluded = false) double cents,
                @ForAll @Negative @BigRange(min = "-0.2") @Scale(1) BigDecimal debt,
                @ForAll float any) {}

        void text(
                @ForAll @Code String code,
                @ForAll @NotBlank @WithNull(0.5) String name,
                @ForAll @UpperChars char initial) {}

        void generic(
                @ForAll @Size(2) Map<@From("1 or 2") Integer, Box<@AlphaChars @StringLength(1) String>> boxes,
                @ForAll @Size(3) @UniqueElements List<@IntRange(max = 2) Integer> all,
                @ForAll @Size(max = 1) long[] few) {}

        void dependent(@ForAll("repeats") String text) {}

        void filtered(
                @ForAll("repeats") @StringLength(2) String text,
                @ForAll("1 or 2") @IntRange(min = 2) int number,
                @ForAll("favourite") DayOfWeek day) {}

        @Override
        public Arbitrary<DayOfWeek> favourite() {
            return Arbitraries.just(DayOfWeek.FRIDAY);
        }

        void misspelt(@ForAll("repeat") String text) {}

        void ofAnotherType(@ForAll("repeats") int number) {}

        void unfitting(int number, @ForAll @AlphaChars List<String> words) {}

        void backwards(@ForAll @IntRange(min = 2, max = 1) int number) {}

        void unknown(@ForAll Runnable task) {}

        @Provide("1 or 2")
        Gen<Integer> oneOrTwo() {
            return Gen.integers(1, 2);
        }

        @Provide
        Arbitrary<String> repeats(@ForAll("1 or 2") int times) {
            return Arbitraries.of("a", "b").map(letter -> letter.repeat(times));
        }
    }

    private static List<List<Object>> samples(String name) {
        Method method = Stream.of(Methods.class.getDeclaredMethods(), Laws.class.getMethods())
                .flatMap(Stream::of)
                .filter(each -> each.getName().equals(name))
                .findFirst()
                .orElseThrow();
        return new ParameterGenerators(new TestInstances(List.of(Methods.class)))
                .of(method).stream()
                        .<List<Object>>map(gen -> new ArrayList<>(gen.samples(200, 1)))
                        .toList();
    }

    @Test
    void numbersKeepToTheTightestBoundsAndTheirScale() {
        List<List<Object>> numbers = samples("numbers");

        assertThat(numbers.get(0)).containsOnly(1, 2, 3);
        assertThat(numbers.get(1)).containsOnly((byte) 126, (byte) 127);
        assertThat(numbers.get(2)).containsOnly(0.01, 0.02, 0.03);
        assertThat(numbers.get(3)).containsOnly(new BigDecimal("-0.1"), new BigDecimal("-0.2"));
        assertThat(numbers.get(4)).allMatch(any -> Float.isFinite((Float) any)).contains(Float.MAX_VALUE);
    }

    @Test
    void characterAnnotationsAddUpAndMayBeComposed() {
        List<List<Object>> text = samples("text");

        assertThat(text.get(0)).allMatch(code -> code.toString().matches("[0-9+-]{2,4}"));
        assertThat(text.get(0).toString()).contains("+", "-", "7");
        assertThat(text.get(1))
                .containsNull()
                .noneMatch(name -> String.valueOf(name).isBlank());
        assertThat(text.get(2)).allMatch(initial -> initial.toString().matches("[A-Z]"));
    }

    @Test
    void annotationsReachTypeArgumentsAndComponents() {
        List<List<Object>> generic = samples("generic");

        assertThat(generic.get(0))
                .allMatch(boxes -> boxes.toString().matches("\\{([12]=Box\\[content=[a-zA-Z], count=[123]](, )?){2}}"));
        assertThat(generic.get(1)).allMatch(all -> Set.copyOf((List<?>) all).equals(Set.of(0, 1, 2)));
        assertThat(generic.get(2)).extracting(few -> ((long[]) few).length).containsOnly(0, 1);
    }

    @Test
    void anInheritedPropertyGetsTheTypeThatItsClassGives() {
        assertThat(samples("inherited").get(0).stream().<Object>flatMap(days -> ((List<?>) days).stream()))
                .hasOnlyElementsOfType(DayOfWeek.class)
                .isNotEmpty();
    }

    @Test
    void anyProviderCanBeNarrowedAndAnOverrideStaysAProvider() {
        List<List<Object>> filtered = samples("filtered");

        assertThat(filtered.get(0)).containsOnly("aa", "bb");
        assertThat(filtered.get(1)).containsOnly(2);
        assertThat(filtered.get(2)).containsOnly(DayOfWeek.FRIDAY);
    }

    @Test
    void aProvidersOwnParametersAreGenerated() {
        assertThat(samples("dependent").get(0)).containsOnly("a", "b", "aa", "bb");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "misspelt|parameter 1 of misspelt: no @Provide method is named 'repeat'. Did you mean 'repeats'?",
                "ofAnotherType|parameter 1 of ofAnotherType: repeats provides String, and not int",
                "unfitting|parameter 2 of unfitting: @AlphaChars cannot narrow this List",
                "backwards|parameter 1 of backwards: the minimum, 2, is above the maximum, 1",
                "unknown|parameter 1 of unknown: Assay cannot derive Runnable: java.lang.Runnable is not a type that it knows. Supply a generator with a @Provide method."
            })
    void aMistakeNamesItsParameter(String method, String message) {
        assertThatThrownBy(() -> samples(method)).hasMessage(message);
    }
}
