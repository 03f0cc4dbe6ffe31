package dev.assay.internal.fuzzing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FuzzDictionaryTest {
    private static List<byte[]> parse(String text) {
        return FuzzDictionary.parse(text.getBytes(ISO_8859_1), "d");
    }

    @Test
    void readsNamesEscapesAndComments() {
        assertThat(parse("# c\n\"a=b\"\n  kw@1 = \"\\x00\\\\\\\"\u00c3\u00a9\"\n"))
                .containsExactly(new byte[] {'a', '=', 'b'}, new byte[] {0, '\\', '"', (byte) 0xc3, (byte) 0xa9});
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "verb \"a\"",
                "x=y=\"a\"",
                "\t\"a\" \f\r\n",
                "# caf\u00e9\rnot UTF-8\n\"a\"",
                "\u00ef\u00bb\u00bf#\n\"a\""
            })
    void readsWhateverStandsAroundAWord(String text) {
        assertThat(parse(text)).containsExactly(new byte[] {'a'});
    }

    @Test
    void aWordRunsFromTheFirstQuoteToTheLast() {
        assertThat(parse("\"a\"\r#\"")).containsExactly(new byte[] {'a', '"', '\r', '#'});
    }

    @Test
    void wordsPastLibFuzzersLimitsAreSkipped() {
        String many = IntStream.range(0, 20_000)
                .mapToObj(word -> "\"" + word + "\"\n")
                .collect(Collectors.joining());

        String text = FuzzDictionary.text(parse("\"" + "a".repeat(65) + "\"\n" + many));

        assertThat(text).startsWith("\"\\x30\"\n").hasLineCount(16_384);
    }

    @Test
    void theFuzzerGetsEachWordOnceAndInHex() {
        assertThat(FuzzDictionary.text(List.of(new byte[] {'"', 0}, new byte[] {'"', 0})))
                .startsWith("\"\\x22\\x00\"\n")
                .containsOnlyOnce("x22");
    }

    @ParameterizedTest
    @ValueSource(strings = {"word", "\"open", "\"\\n\"", "\"\\x1\"", "\"a\\\"", "\"a\" # why"})
    void refusesALineThatLibFuzzerWould(String line) {
        assertThatThrownBy(() -> parse("\n" + line)).hasMessageStartingWith("d:2: ");
    }
}
