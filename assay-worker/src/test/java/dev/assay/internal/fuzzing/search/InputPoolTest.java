package dev.assay.internal.fuzzing.search;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class InputPoolTest {
    private final InputPool pool = new InputPool();

    private InputPool.Gain offer(String input, int count, int... probes) {
        BranchTrace trace = new BranchTrace();
        IntStream.of(probes).forEach(probe -> trace.add(probe, count));
        return pool.offer(input.getBytes(UTF_8), trace, false);
    }

    @Test
    void keepsTheShortestInputForEachProbeAndThoseWithANewCount() {
        assertThat(List.of(offer("long", 2, 1), offer("same", 3, 1), offer("s", 2, 1), offer("more", 4, 1)))
                .map(InputPool.Gain::name)
                .containsExactly("NEW_BRANCH", "NONE", "SHORTER", "NEW_COUNT");
        assertThat(pool.inputs()).map(input -> new String(input, UTF_8)).containsExactly("s", "more");
    }

    @Test
    void anInputThatTakesARareBranchGetsMostTurns() {
        offer("rare", 1, 1, 2);
        for (int run = 0; run < 10_000; run++) {
            offer("c", 1, 1);
        }
        SplittableRandom random = new SplittableRandom(1);
        assertThat(Stream.generate(() -> pool.choose(random, 1)).limit(100))
                .filteredOn(input -> input.length > 1)
                .hasSizeGreaterThan(75);
    }
}
