package dev.assay.soak.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.soak.internal.heap.RetainedAmounts;
import dev.assay.soak.internal.trend.Metric;
import dev.assay.soak.internal.trend.MetricKind;
import dev.assay.soak.internal.trend.Trend;
import java.util.Map;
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
        "beside many arrays,                    10000, 40000,   400, 2,   unclear",
        "beside a leak that is far larger,      10000, 1000000, 400, 100, leak",
        "a few large arrays and nothing loose,  0,     40000,   5,   4,   leak"
    })
    void tellsALeakFromOneGainBesideHarmlessGrowth(
            String name, long loose, long firm, long arrays, double perCycle, String verdict) {
        ClassGain gain = ClassGain.of(
                new Trend(BYTES, Trend.Course.GROWING, perCycle, 0.75),
                Map.of(
                        BYTES,
                        new RetainedAmounts(Map.of("static A.b", firm), loose, firm),
                        BYTES.objects(),
                        new RetainedAmounts(Map.of("static A.b", arrays), loose / 50, arrays)),
                10_000);

        assertThat(gain.isHarmless() ? "harmless" : gain.mayBeOneGain() ? "unclear" : "leak")
                .isEqualTo(verdict);
    }
}
