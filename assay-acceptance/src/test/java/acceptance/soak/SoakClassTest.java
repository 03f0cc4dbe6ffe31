package acceptance.soak;

import static org.assertj.core.api.Assertions.assertThat;

import acceptance.doors.Project;
import acceptance.doors.Run;
import dev.assay.internal.result.Exhibit;
import dev.assay.internal.result.Result;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SoakClassTest {
    @TempDir
    Path temp;

    private Run soak(String subject, String keys) {
        return new Project(temp)
                .check("gate: soak\nclasspath: " + Project.SUBJECTS + "\nclass: example.soak." + subject + "\n" + keys);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Garbage", "LargeCache"})
    void garbageAndACacheThatLevelsOffAreNotLeaks(String subject) {
        assertThat(soak("Sound$" + subject, "").passed().exhibits())
                .extracting(Exhibit::title)
                .contains("Memory");
    }

    @Test
    void findsThePathOfALeakBehindALargerCacheOfTheSameClass() {
        Run run = soak("Leaks$BehindNoisyCache", "heap-dump: true");
        Result result = run.failed();
        assertThat(result.findings().get(0).details().get("path")).contains("BehindNoisyCache.audit");
        assertThat(run.folder().resolve(result.logs()).resolve("heap.hprof")).isNotEmptyFile();
    }

    @Test
    void stopsALeakOfThreadsLongBeforeAnHourIsUp() {
        Result result = soak("Leaks$Pools", "duration: 1h").failed();
        assertThat(result.summary()).startsWith("threads grow by 1 a cycle");
        assertThat(result.findings().get(0).details().get("mostly")).startsWith("pool-#-thread-#");
    }

    @Test
    void aStreamThatOnlyACollectionClosesIsALeak() {
        assertThat(soak("Leaks$DroppedStreams", "overtime: 0s").failed().summary())
                .startsWith("descriptors left to the garbage collector grow");
    }

    @Test
    void voidWhenThereAreTooFewCyclesForATrend() {
        assertThat(soak("Sound$Garbage", "cycles: 3").voided().summary()).isEqualTo("3 cycles cannot show a trend");
    }

    @Test
    void voidWhenTheClassIsMissing() {
        assertThat(soak("Missing", "").voided().summary()).contains("example.soak.Missing could not be loaded");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            cycles: 5                                      | 'url' or 'cycle' or 'class' is missing
            class: A                                       | 'classpath' is missing
            cycle: a, cycles: 0                            | from 1 to
            cycle: a, cycles: 5, duration: 1s              | do not go together
            cycle: a, cycles: 5, warm-up: 5                | must be less than 'cycles'
            cycle: a, method: POST                         | needs a 'url'
            class: A, classpath: ., max-growth: 1MiB       | needs a 'url' or a 'cycle'
            url: "ftp://127.0.0.1/"                        | must start with
            url: "http://127.0.0.1/", headers: {A: "1\\n2"} | on one line
            """, quoteCharacter = '`')
    void refusesKeysThatDoNotGoTogether(String keys, String message) {
        assertThat(new Project(temp)
                        .run("checks:\n  it: {gate: soak, " + keys + "}\n")
                        .refused())
                .contains("assay.yaml:2", message);
    }
}
