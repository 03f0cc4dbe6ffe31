package dev.assay.internal.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.internal.coverage.LineCoverage;
import dev.assay.internal.coverage.LineProbes;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ReachedLinesTest {
    /** Each line has a shape that a probe could break. */
    public static final class Sample implements IntFunction<String> {
        @Override
        public String apply(int number) {
            StringBuilder text = null;
            try {
                text = new StringBuilder(number > 0 ? "plus" : "minus");
                synchronized (this) {
                    text.append(10 / number);
                }
            } catch (ArithmeticException e) {
                throw new IllegalStateException(number == 0 ? "zero" : "other", e);
            }
            return text.toString();
        }

        void unused(List<String> names, int[] counts) {
            names.clear();
        }
    }

    private final ReachedLines lines = new ReachedLines();
    private IntFunction<String> probed;

    @BeforeEach
    @SuppressWarnings("unchecked")
    void loadWithProbes() throws Exception {
        String name = Sample.class.getName();
        byte[] bytes;
        try (InputStream in = Sample.class.getResourceAsStream("ReachedLinesTest$Sample.class")) {
            bytes = lines.table().withProbes(name, in.readAllBytes());
        }
        lines.startCheck();
        Class<?> type = new ClassLoader(getClass().getClassLoader()) {
            Class<?> define() {
                return defineClass(name, bytes, 0, bytes.length);
            }
        }.define();
        probed = (IntFunction<String>) type.getConstructor().newInstance();
        lines.endStartUp();
    }

    @Test
    void aLineIsNewOnlyOnce() {
        assertThat(probed.apply(2)).isEqualTo("plus5");
        assertThat(lines.takeNewLines()).isEqualTo(7);
        assertThat(probed.apply(5)).isEqualTo("plus2");
        assertThat(lines.takeNewLines()).isZero();
    }

    @Test
    void aLaterCheckStartsFromWhatTheStartUpReached() {
        assertThat(probed.apply(2)).isEqualTo("plus5");
        assertThat(lines.coverage().reached()).isEqualTo(8);
        lines.startCheck();
        assertThat(lines.coverage().classes())
                .containsExactly(new LineCoverage.OfClass(
                        ReachedLinesTest.class.getName(),
                        12,
                        1,
                        List.of("ReachedLinesTest$Sample.apply(int)", "ReachedLinesTest$Sample.unused(List, int[])")));
    }

    @Test
    void countsTheCallsOfEachMethodButNotOfItsBridge() {
        assertThat(IntStream.of(1, 2, 3).mapToObj(probed)).hasSize(3);
        assertThat(lines.takeEntries()).containsOnly(Map.entry(Sample.class.getName() + ".apply", 3));
        assertThat(lines.takeTexts()).contains("plus", "zero");
        assertThat(lines.takeTexts()).isEmpty();
    }

    @Test
    void anExceptionIsNamedByItsDeepestCause() {
        assertThatThrownBy(() -> probed.apply(0)).hasMessage("zero");
        RequestTrace.Thrown thrown = RequestTrace.Thrown.of(LineProbes.takeThrown(), Sample.class.getName()::equals)
                .orElseThrow();
        assertThat(thrown.headline()).matches("ArithmeticException at ReachedLinesTest.java:\\d+");
        assertThat(LineProbes.takeThrown()).isNull();
    }
}
