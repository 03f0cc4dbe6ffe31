package dev.assay.internal.mutation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntSupplier;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

public class MutantBranchesTest {
    private static final Set<MutationOperator> OPERATORS = EnumSet.of(
            MutationOperator.EMPTY,
            MutationOperator.CONDITION,
            MutationOperator.BOUNDARY,
            MutationOperator.ARITHMETIC,
            MutationOperator.CALL,
            MutationOperator.RETURN);

    @interface Generated {}

    public static final class Sample {
        private static final Logger LOG = Logger.getLogger("sample");

        public static long fee(int total) {
            return total < 50 ? total + 5L : 0;
        }

        public static String logs(int total) {
            if (total > 3 && total < 9) {
                LOG.warning("odd " + (total + 1));
            } else {
                LOG.fine(() -> "even " + (total - 1));
            }
            if (LOG.isLoggable(Level.FINE)) {
                int twice = total * 2;
                LOG.fine("twice " + twice);
            }
            report(total);
            return "";
        }

        public static void stores(Map<String, IntSupplier> all, AtomicLong count, String key) {
            all.put(key, key::length);
            count.incrementAndGet();
        }

        public static void submit(List<String> jobs, String job) {
            if (!jobs.add(job)) {
                LOG.warning("dropped " + job.strip() + " of " + jobs.size());
            }
        }

        private static void report(int total) {
            LOG.info("total " + fee(total));
        }

        public static boolean artefacts(String word, int[] numbers, List<Closeable> resources) throws IOException {
            assert numbers.length > 0;
            for (int number : numbers) {
                word = word.repeat(number);
            }
            for (Closeable resource : resources) {
                try (Closeable open = resource) {
                    switch (word) {
                        case "a" -> word = "b";
                        default -> word = "c";
                    }
                }
            }
            return false;
        }

        public static int tidies(List<String> done, int divisor) {
            try {
                return 0 / divisor;
            } finally {
                done.clear();
            }
        }

        @Generated
        public static int generated(int value) {
            return value + 1;
        }
    }

    record Point(int x) {}

    enum Colour {
        RED
    }

    private final long[] counts = new long[200];

    @AfterEach
    void turnOff() {
        Probes.choose(new long[0]);
    }

    @Test
    void turnsEachMutantOnAndOffInOneClass() throws Exception {
        Method fee = load().getMethod("fee", int.class);
        Map<String, List<Object>> results = new LinkedHashMap<>();
        for (int number = -1; number < changes(Sample.class, "fee").size(); number++) {
            Probes.choose(counts, number < 0 ? new int[0] : new int[] {number});
            results.put(
                    number < 0 ? "none" : changes(Sample.class, "fee").get(number),
                    List.of(fee.invoke(null, 10), fee.invoke(null, 50)));
        }
        assertThat(results)
                .containsExactly(
                        Map.entry("none", List.of(15L, 0L)),
                        Map.entry("only returns 0", List.of(0L, 0L)),
                        Map.entry("takes the other branch of a condition", List.of(0L, 55L)),
                        Map.entry("uses <= instead of < (or > instead of >=)", List.of(15L, 55L)),
                        Map.entry("uses - instead of +", List.of(5L, 0L)),
                        Map.entry("returns 0", List.of(0L, 0L)));
    }

    @Test
    void aBoundaryCountsAsMatteringOnlyWhereBothSidesAreEqual() throws Exception {
        Method fee = load().getMethod("fee", int.class);
        Probes.choose(counts);
        for (int total : new int[] {1, 50, 99}) {
            fee.invoke(null, total);
        }
        assertThat(Arrays.copyOfRange(counts, 4, 6)).containsExactly(2, 1);
    }

    @Test
    void leavesOutLoggingAndWhatOnlyServesIt() throws IOException {
        assertThat(Stream.of("logs", "report", "lambda"))
                .allSatisfy(method -> assertThat(changes(Sample.class, method)).isEmpty());
    }

    @Test
    void aCallWhoseResultIsThrownAwayIsDropped() throws Exception {
        assertThat(changes(Sample.class, "stores"))
                .containsExactly("does nothing", "does not call put", "does not call incrementAndGet");
        Method stores = load().getMethod("stores", Map.class, AtomicLong.class, String.class);
        Probes.choose(counts, changes(Sample.class, "").indexOf("does not call incrementAndGet"));
        Map<String, IntSupplier> all = new HashMap<>();
        AtomicLong count = new AtomicLong();
        stores.invoke(null, all, count, "a");
        assertThat(all).containsKey("a");
        assertThat(count).hasValue(0);
    }

    @Test
    void workWhoseResultIsOnlyLoggedIsStillWork() throws IOException {
        assertThat(changes(Sample.class, "submit")).containsExactly("does nothing");
    }

    @Test
    void leavesOutWhatTheCompilerOrAGeneratorWrote() throws IOException {
        assertThat(changes(Sample.class, "artefacts")).containsExactly("only returns false", "returns true");
        assertThat(changes(Sample.class, "generated")).isEmpty();
        assertThat(changes(Point.class, "")).isEmpty();
        assertThat(changes(Colour.class, "")).isEmpty();
    }

    @Test
    void theCopiesOfAFinallyBlockShareOneMutant() throws Exception {
        assertThat(changes(Sample.class, "tidies")).containsOnlyOnce("does not call clear");
        Method tidies = load().getMethod("tidies", List.class, int.class);
        Probes.choose(counts, changes(Sample.class, "").indexOf("does not call clear"));
        List<String> done = new ArrayList<>(List.of("kept"));
        tidies.invoke(null, done, 1);
        assertThatThrownBy(() -> tidies.invoke(null, done, 0)).hasCauseInstanceOf(ArithmeticException.class);
        assertThat(done).containsExactly("kept");
    }

    private static List<String> changes(Class<?> type, String method) throws IOException {
        return branches(type).candidates().stream()
                .map(MutantBranches.Candidate::mutant)
                .filter(mutant -> mutant.method().startsWith(method))
                .map(Mutant::change)
                .toList();
    }

    private static MutantBranches branches(Class<?> type) throws IOException {
        try (InputStream in = type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
            return new MutantBranches(in.readAllBytes(), OPERATORS);
        }
    }

    private static Class<?> load() throws IOException {
        MutantBranches branches = branches(Sample.class);
        Map<Mutant, Integer> numbers = new HashMap<>();
        branches.candidates().forEach(candidate -> numbers.put(candidate.mutant(), numbers.size()));
        return new ClassLoader(Probes.class.getClassLoader()) {
            Class<?> define(byte[] bytes) {
                return defineClass(Sample.class.getName(), bytes, 0, bytes.length);
            }
        }.define(branches.with(numbers));
    }
}
