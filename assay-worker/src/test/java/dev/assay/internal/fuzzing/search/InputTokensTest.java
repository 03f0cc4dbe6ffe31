package dev.assay.internal.fuzzing.search;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class InputTokensTest {
    private static Set<String> parts(String text) {
        InputTokens tokens = new InputTokens(text.getBytes(UTF_8));
        SplittableRandom random = new SplittableRandom(1);
        return Stream.generate(() -> new String(tokens.text(tokens.part(random)), UTF_8))
                .limit(3_000)
                .collect(Collectors.toSet());
    }

    @Test
    void aPartHoldsBothEndsOfAGroupOrNeither() {
        assertThat(parts("f(a[1], 'x)'); g{b}"))
                .contains("(a[1], 'x)')", "a[1]", "'x)'", "f(a[1], 'x)');", "{b}")
                .doesNotContain("f(", "1]", "b}");
    }

    @Test
    void anElementOfMarkupIsAGroup() {
        assertThat(parts("<a><b c=\"d\"/><e>f</e></a>")).contains("<b c=\"d\"/>", "<e>f</e>", "c=\"d\"");
    }

    @Test
    void anyBytesCanBeRead() {
        SplittableRandom random = new SplittableRandom(1);
        for (int round = 0; round < 3_000; round++) {
            StringBuilder text = new StringBuilder();
            random.ints(round % 12, 0, 14).forEach(index -> text.append("<>/a \"'()[}{;,".charAt(index)));
            InputTokens tokens = new InputTokens(text.toString().getBytes(UTF_8));
            assertThat(text).contains(new String(tokens.text(tokens.part(random)), UTF_8));
        }
    }
}
