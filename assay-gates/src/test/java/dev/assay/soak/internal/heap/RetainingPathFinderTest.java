package dev.assay.soak.internal.heap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.assay.soak.internal.trend.Metric;
import dev.assay.soak.internal.trend.MetricKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RetainingPathFinderTest {
    private static final Metric SESSIONS = new Metric(MetricKind.OBJECTS, "a.Session");

    private final HprofWriter heap = new HprofWriter();
    private final long session = heap.type("a/Session", 0, "next");

    @TempDir
    Path temp;

    private Path save(byte[] dump) throws IOException {
        return Files.write(Files.createTempFile(temp, "heap", ".hprof"), dump);
    }

    private RetainedAmounts find(Metric metric, byte[] dump) throws IOException {
        return RetainingPathFinder.holdings(save(dump), List.of(metric), () -> false)
                .get(metric);
    }

    private RetainedAmounts sessions() throws IOException {
        return find(SESSIONS, heap.toBytes());
    }

    private long arrayOfSessions(int count) {
        return heap.array(LongStream.range(0, count)
                .map(each -> heap.instance(session, 0))
                .toArray());
    }

    private long reference(String kind, long referent) {
        return heap.instance(heap.type(kind, heap.type("java/lang/ref/Reference", 0, "referent")), referent);
    }

    @Test
    void followsStaticsInheritedFieldsAndArrays() throws IOException {
        long pool = heap.type("a/Pool", heap.type("a/Base", 0, "items"), "name");
        heap.holder("a/App", "POOL", heap.instance(pool, 0, arrayOfSessions(3)));

        assertThat(sessions()).isEqualTo(new RetainedAmounts(Map.of("static a.App.POOL\na.Base.items[]", 3L), 0, 3));
    }

    @Test
    void theNodesOfAListShareOnePath() throws IOException {
        heap.holder("a/App", "HEAD", heap.instance(session, heap.instance(session, heap.instance(session, 0))));

        assertThat(sessions().byPath()).containsExactly(Map.entry("static a.App.HEAD", 3L));
    }

    @Test
    void aLocalVariableExplainsOnlyWhatNothingElseHolds() throws IOException {
        long shared = heap.root(HprofWriter.LOCAL_ROOT, heap.instance(session, 0));
        heap.root(HprofWriter.LOCAL_ROOT, heap.instance(session, 0));
        heap.root(HprofWriter.THREAD_ROOT, heap.array(shared));

        assertThat(sessions().byPath()).isEqualTo(Map.of("a live thread[]", 1L, "a local variable", 1L));
    }

    @Test
    void whatIsOnlySoftlyHeldIsLooseAndAWeakReferenceIsNoPath() throws IOException {
        heap.holder("a/Cache", "SOFT", reference("java/lang/ref/SoftReference", arrayOfSessions(5)));
        heap.holder("a/Cache", "WEAK", reference("java/lang/ref/WeakReference", arrayOfSessions(2)));
        long both = heap.instance(session, 0);
        heap.holder("a/Cache", "ALSO", reference("java/lang/ref/SoftReference", both));
        heap.holder("a/App", "LAST", both);

        assertThat(sessions()).isEqualTo(new RetainedAmounts(Map.of("static a.App.LAST", 1L), 5, 3));
    }

    @Test
    void theTextOfAClassesConstantsIsLooseAndArraysCountInBytes() throws IOException {
        long literal = heap.instance(heap.type("java/lang/String", 0, "value"), heap.bytes(30));
        heap.holder("a/App", "<resolved_references>", heap.array(literal));
        heap.holder("a/App", "BUFFER", heap.bytes(100));

        assertThat(find(new Metric(MetricKind.BYTES, "byte[]"), heap.toBytes()))
                .isEqualTo(new RetainedAmounts(Map.of("static a.App.BUFFER", 100L), 30, 100));
    }

    @Test
    void twoDumpsTellALeakFromALargerCache() throws IOException {
        heap.holder("a/App", "CACHE", arrayOfSessions(50));
        Path earlier = save(heap.toBytes());
        heap.holder("a/App", "AUDIT", arrayOfSessions(4));

        assertThat(sessions().mainPath()).containsExactly("static a.App.CACHE[]");
        assertThat(RetainingPathFinder.holdings(save(heap.toBytes()), List.of(SESSIONS), () -> false)
                        .get(SESSIONS)
                        .less(RetainingPathFinder.holdings(earlier, List.of(SESSIONS), () -> false)
                                .get(SESSIONS))
                        .mainPath())
                .containsExactly("static a.App.AUDIT[]");
    }

    @Test
    void stopsWhenTheTimeIsUp() throws IOException {
        heap.holder("a/App", "OPEN", arrayOfSessions(1));
        Path dump = save(heap.toBytes());

        assertThatIOException()
                .isThrownBy(() -> RetainingPathFinder.holdings(dump, List.of(SESSIONS), () -> true))
                .withMessageContaining("timeout");
    }

    @Test
    void aDumpThatIsCutAnywhereIsRefused() {
        heap.holder("a/App", "OPEN", arrayOfSessions(2));
        byte[] whole = heap.toBytes();

        for (int length = 0; length < whole.length; length++) {
            byte[] cut = Arrays.copyOf(whole, length);
            assertThatIOException().isThrownBy(() -> find(SESSIONS, cut)).withMessageContaining("incomplete");
        }
    }

    @Test
    void aClassThatIsItsOwnParentDoesNotHangTheSearch() throws IOException {
        long next = heap.type("a/Probe", 0) + 2;
        assertThat(heap.type("a/Loop", next, "value")).isEqualTo(next);
        heap.holder("a/App", "LOOP", heap.instance(next, heap.instance(session, 0)));

        assertThat(sessions().mainPath()).containsExactly("static a.App.LOOP", "a.Loop.value");
    }

    @Test
    void aDamagedDumpIsReadOrRefusedAndNothingElse() {
        heap.holder("a/App", "OPEN", heap.array(heap.bytes(3), arrayOfSessions(2)));
        SplittableRandom random = new SplittableRandom(1);
        for (int round = 0; round < 1_000; round++) {
            byte[] dump = heap.toBytes();
            for (int damage = random.nextInt(1, 4); damage > 0; damage--) {
                dump[random.nextInt(dump.length)] = (byte) (random.nextBoolean() ? -1 : random.nextInt(40));
            }

            assertThat(catchThrowable(() -> find(SESSIONS, dump)))
                    .as("round %d", round)
                    .matches(thrown -> thrown == null || thrown instanceof IOException);
        }
    }
}
