package acceptance.soak;

import static org.assertj.core.api.Assertions.assertThat;

import acceptance.doors.Jupiter;
import acceptance.doors.Project;
import acceptance.doors.Run;
import dev.assay.internal.result.Result;
import dev.assay.junit.Assay;
import dev.assay.junit.AssayTest;
import dev.assay.soak.Soak;
import java.io.IOException;
import java.lang.ref.SoftReference;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Growth that cannot fill the heap, alone and beside a leak of the same class. */
@Tag("slow")
class HarmlessGrowthTest {
    @TempDir
    Path temp;

    static class Cached {
        record Row(int number) {}

        private final SoftReference<List<Row>> cache = new SoftReference<>(new ArrayList<>());
        private final List<Row> leak = new ArrayList<>();
        private int cycles;

        @AssayTest
        void softly(Assay assay) {
            assay.check(Soak.of(this::remember).cycles(100).inPlace());
        }

        @AssayTest
        void softlyAndStrongly(Assay assay) {
            assay.check(Soak.of(() -> remember() && leak.add(new Row(0)))
                    .cycles(100)
                    .inPlace());
        }

        @AssayTest
        void softlyWithOneLateBatch(Assay assay) {
            assay.check(Soak.of(() -> remember() && (++cycles != 1_000 || leak.addAll(batch())))
                    .cycles(100)
                    .inPlace());
        }

        private static List<Row> batch() {
            return IntStream.range(0, 500).mapToObj(Row::new).toList();
        }

        private boolean remember() {
            return Objects.requireNonNull(cache.get()).addAll(List.of(new Row(1), new Row(2), new Row(3)));
        }
    }

    @Test
    void aSoftCacheThatIsStillFillingPassesWithANote() {
        Result result = Jupiter.method(temp, Cached.class, "softly").passed();
        assertThat(result.notes()).anyMatch(note -> note.contains("Cached$Row") && note.endsWith("is no leak"));
    }

    @Test
    void aSoftCacheMakesNoLeakOfWhatWasGainedOnce() {
        Result result =
                Jupiter.method(temp, Cached.class, "softlyWithOneLateBatch").passed();
        assertThat(result.notes()).anyMatch(note -> note.contains("Cached$Row") && note.endsWith("is no leak"));
    }

    @Test
    void aLargerSoftCacheDoesNotHideALeakOfItsClass() {
        Result result = Jupiter.method(temp, Cached.class, "softlyAndStrongly").failed();
        assertThat(result.findings().get(0).details().get("path")).contains("Cached.leak");
    }

    @Test
    void stringsThatTheJvmMakesForNewCodeAreNoLeak() throws IOException {
        Result result = besideNewLiterals("").passed();
        assertThat(result.notes()).anyMatch(note -> note.contains("java.lang.String") && note.endsWith("is no leak"));
    }

    @Test
    void newStringsMakeNoLeakOfAPoolThatGainsABufferNowAndThen() throws IOException {
        besideNewLiterals("if (turn == 1_800 || turn == 3_000) pool.add(new byte[200_000]);")
                .passed();
    }

    @Test
    void newStringsHideNoArrayThatKeepsDoubling() throws IOException {
        Result result = besideNewLiterals("text.append(\"x\".repeat(100));").failed();
        assertThat(result.findings().get(0).details().get("path")).contains("Literals.text");
    }

    /** Each cycle reaches a literal of its own, as a compiler does when it takes up another method. */
    private Run besideNewLiterals(String statement) throws IOException {
        String literals = IntStream.range(0, 2_000)
                .mapToObj(number -> "case " + number + ": return \"literal " + number + "\";")
                .collect(Collectors.joining("\n"));
        Project project = new Project(temp);
        project.write("Literals.java", """
            public class Literals {
              int turn;
              java.util.List<byte[]> pool = new java.util.ArrayList<>();
              StringBuilder text = new StringBuilder();
              public String cycle() { %s switch (turn++) { %s default: return null; } }
            }
            """.formatted(statement, literals));
        return project.check(
                "gate: soak\nclass: Literals\nsubject: Literals\nclasspath: Literals.java\ncycles: 30\njvm-options: ['-XX:CompileCommand=exclude,Literals::cycle']");
    }
}
