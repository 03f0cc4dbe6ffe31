package dev.assay.mutation.internal.jvm.gradle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.mutation.internal.jvm.worker.TestMessages;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GradleTestFilterTest {
    private static final TestMessages.TestMethod TEST =
            new TestMessages.TestMethod("[engine:junit-jupiter]/[class:a.b.FeeTest]", "a.b.FeeTest$Large", "rounds");

    @ParameterizedTest
    @CsvSource(textBlock = """
        '', '', '', true
        a.b.FeeTest, '', '', true
        b.FeeTest, '', '', false
        FeeTest, '', '', true
        Test, '', '', false
        *Test, '', '', true
        a.*, '', Tax*, false
        a.*, '', *.round*, true
        FeeTest$Large.rounds, '', '', true
        FeeTest.free, '', '', false
        '', *$Large, '', false
        '', *.rounds, FeeTest, false
        """)
    void choosesByNameAsGradleDoes(String included, String excluded, String asked, boolean runs) {
        GradleTestFilter filter = new GradleTestFilter(
                included.lines().toList(),
                excluded.lines().toList(),
                asked.lines().toList(),
                List.of(),
                List.of());
        assertThat(filter.includes("a.b.FeeTest", TEST)).isEqualTo(runs);
    }

    @ParameterizedTest
    @CsvSource({"junit-jupiter, '', true", "jqwik, '', false", "'', junit-jupiter, false", "'', junit, true"})
    void choosesByEngine(String included, String excluded, boolean runs) {
        GradleTestFilter filter = new GradleTestFilter(
                List.of(),
                List.of(),
                List.of(),
                included.lines().toList(),
                excluded.lines().toList());
        assertThat(filter.includes("a.b.FeeTest", TEST)).isEqualTo(runs);
    }
}
