package dev.assay.soak.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.soak.internal.heap.RetainedAmounts;
import dev.assay.soak.internal.trend.Metric;
import dev.assay.soak.internal.trend.MetricKind;
import dev.assay.soak.internal.trend.Trend;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClassGainTest {
    private static final Metric BYTES = new Metric(MetricKind.BYTES, "byte[]");

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "the text of new strings,               10000, 0,       0,   2,   harmless",
        "beside a pool's new buffer,            10000, 40000,   1,   2,   harmless",
        "whose step also lifted the trend,      10000, 40000,   1,   20,  unclear",
        "beside an array that was replaced,     10000, 40000,   0,   2,   unclear",
        "beside growing arrays and one more,    10000, 200000,  1,   2,   unclear",
        "beside many arrays,                    10000, 40000,   400, 2,   unclear",
        "beside a leak that is far larger,      10000, 1000000, 400, 100, leak",
        "a few large arrays and nothing loose,  0,     40000,   5,   4,   leak"
    })
    void tellsALeakFromOneGainBesideHarmlessGrowth(
            String name, long loose, long firm, long arrays, double perCycle, String verdict) {
        ClassGain gain = ClassGain.between(
                holdings(0, 120_000, 3),
                holdings(loose, 120_000 + firm, 3 + arrays),
                new Trend(BYTES, Trend.Course.GROWING, perCycle, 0.75),
                10_000);

        assertThat(gain.isHarmless() ? "harmless" : gain.mayBeOneGain() ? "unclear" : "leak")
                .isEqualTo(verdict);
    }

    @Test
    void anArrayThatIsReachedByAnotherWayNeitherHidesALeakNorIsBlamedForIt() {
        ClassGain gain = ClassGain.between(
                oneArrayEach(0, Map.of("static A.jars\nJar.index", 800_000L, "static A.text", 1_000L)),
                oneArrayEach(10_000, Map.of("a live thread\nJar.index", 800_000L, "static A.text", 41_000L)),
                new Trend(BYTES, Trend.Course.GROWING, 2, 0.75),
                10_000);

        assertThat(gain.isFirmlyLevel()).isFalse();
        assertThat(gain.holder(false)).isEqualTo(new SoakObservation.HeldBy(List.of("static A.text")));
    }

    private static Map<Metric, RetainedAmounts> oneArrayEach(long loose, Map<String, Long> bytes) {
        long firm = bytes.values().stream().reduce(0L, Long::sum);
        Map<String, Long> arrays = bytes.keySet().stream().collect(Collectors.toMap(path -> path, path -> 1L));
        return Map.of(
                BYTES,
                new RetainedAmounts(bytes, loose, firm),
                BYTES.objects(),
                new RetainedAmounts(arrays, loose / 50, bytes.size()));
    }

    private static Map<Metric, RetainedAmounts> holdings(long loose, long firm, long arrays) {
        return Map.of(
                BYTES,
                new RetainedAmounts(Map.of("static A.b", firm), loose, firm),
                BYTES.objects(),
                new RetainedAmounts(Map.of("static A.b", arrays), loose / 50, arrays));
    }
}
