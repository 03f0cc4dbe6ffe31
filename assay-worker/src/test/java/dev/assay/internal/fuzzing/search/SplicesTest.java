package dev.assay.internal.fuzzing.search;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SplicesTest {
    @Test
    void aLengthInFrontOfAFieldMostlyFollowsIt() {
        byte[] input = {9, 0, 2, 'a', 'b', 7};
        SplittableRandom random = new SplittableRandom(1);
        assertThat(Stream.generate(() -> Splices.resize(random, input, 4, 4, new byte[] {'x'}))
                        .limit(20))
                .contains(new byte[] {9, 0, 3, 'a', 'x', 'b', 7}, new byte[] {9, 0, 2, 'a', 'x', 'b', 7});
    }

    @Test
    void renamingLeavesLongerWordsAlone() {
        assertThat(Splices.rename("<a>ab a</a>".getBytes(UTF_8), new byte[] {'a'}, "id".getBytes(UTF_8)))
                .asString(UTF_8)
                .isEqualTo("<id>ab id</id>");
    }
}
