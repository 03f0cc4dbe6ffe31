package dev.assay.bench.internal.fork;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JvmActivityTest {
    private static final long MILLION = 1_000_000;

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "two ticks of the clock and a region of the heap, 20, 4,  true",
        "a compiler with a third of a core,               40, 0,  false",
        "a heap that is still being used for the first time, 0, 24, false"
    })
    void anEighthOfASecondIsQuietUnlessTheJvmIsStillAtWork(String name, long millis, long megabytes, boolean quiet) {
        JvmActivity later = new JvmActivity(125 * MILLION, millis * MILLION, megabytes * MILLION);

        assertThat(later.isQuietSince(new JvmActivity(0, 0, 0))).isEqualTo(quiet);
    }
}
