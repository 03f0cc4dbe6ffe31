package benchmarks.property;

import benchmarks.Bench;
import dev.assay.gen.Gen;
import dev.assay.junit.Assay;
import dev.assay.junit.AssayTest;
import dev.assay.property.Property;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.GenerationMode;
import net.jqwik.api.Provide;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/**
 * Cases a second, beside jqwik. Each tool runs whole properties through the JUnit Platform in a JVM of its own, and is
 * timed from its first case to its last, and to an earlier one by which the JIT has not finished. Sizes are fixed, so that both make the same amount of data.
 */
public final class Throughput {
    private static final int CASES = 1_000_000;
    private static final int EARLY_CASES = 200_000;
    private static final int ROUNDS = 3;
    private static final List<String> WORKLOADS = List.of("integer", "list", "text", "order");

    public record Order(long id, String customer, List<Integer> quantities) {}

    private record Rates(double early, double whole) {}

    /** Counts cases, and prints their rate twice. */
    static final class Meter {
        private int cases;
        private long started;
        private long sink;

        void take(int digest) {
            sink += digest;
            if (++cases == 1) {
                started = System.nanoTime();
            } else if (cases == EARLY_CASES || cases == CASES) {
                System.out.println("RATE " + cases * 1e9 / (System.nanoTime() - started) + " " + sink);
            }
        }
    }

    static final class WithJqwik {
        private final Meter meter = new Meter();

        @net.jqwik.api.Property(tries = CASES, generation = GenerationMode.RANDOMIZED, seed = "1")
        void integer(@ForAll int value) {
            meter.take(value);
        }

        @net.jqwik.api.Property(tries = CASES, generation = GenerationMode.RANDOMIZED, seed = "1")
        void list(@ForAll("lists") List<Integer> values) {
            meter.take(values.hashCode());
        }

        @net.jqwik.api.Property(tries = CASES, generation = GenerationMode.RANDOMIZED, seed = "1")
        void text(@ForAll("texts") String value) {
            meter.take(value.hashCode());
        }

        @net.jqwik.api.Property(tries = CASES, generation = GenerationMode.RANDOMIZED, seed = "1")
        void order(@ForAll("orders") Order value) {
            meter.take(value.hashCode());
        }

        @Provide
        Arbitrary<List<Integer>> lists() {
            return Arbitraries.integers().list().ofSize(100);
        }

        @Provide
        Arbitrary<String> texts() {
            return Arbitraries.strings().ofLength(100);
        }

        @Provide
        Arbitrary<Order> orders() {
            return Combinators.combine(
                            Arbitraries.longs(),
                            Arbitraries.strings().ofLength(20),
                            Arbitraries.integers().between(1, 99).list().ofSize(10))
                    .as(Order::new);
        }
    }

    static final class WithAssay {
        @AssayTest
        void integer(Assay assay) {
            measure(assay, Gen.integers());
        }

        @AssayTest
        void list(Assay assay) {
            measure(assay, Gen.lists(Gen.integers(), 100, 100));
        }

        @AssayTest
        void text(Assay assay) {
            measure(assay, Gen.text(100, 100));
        }

        @AssayTest
        void order(Assay assay) {
            Gen<Long> ids = Gen.longs();
            Gen<String> customers = Gen.text(20, 20);
            Gen<List<Integer>> quantities = Gen.lists(Gen.integers(1, 99), 10, 10);
            measure(assay, Gen.from(draw -> new Order(draw.from(ids), draw.from(customers), draw.from(quantities))));
        }

        private static void measure(Assay assay, Gen<?> gen) {
            Meter meter = new Meter();
            assay.check(Property.forAll(gen, value -> meter.take(value.hashCode()))
                    .cases(CASES)
                    .waiveControl("only the cases are timed"));
        }
    }

    private Throughput() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        if (arguments.length == 2) {
            runHere(arguments[0].equals("jqwik") ? WithJqwik.class : WithAssay.class, arguments[1]);
            return;
        }
        Path folder = Bench.folder("property-throughput");
        Bench.header("generator", "Assay, cases/s", "jqwik, cases/s", "ratio", "ratio over the first 200,000");
        for (String workload : arguments.length == 1 ? List.of(arguments[0]) : WORKLOADS) {
            List<Rates> assay = new ArrayList<>();
            List<Rates> jqwik = new ArrayList<>();
            for (int round = 0; round < ROUNDS; round++) {
                assay.add(rate(folder, "assay", workload));
                jqwik.add(rate(folder, "jqwik", workload));
            }
            double own = median(assay, Rates::whole);
            double peer = median(jqwik, Rates::whole);
            Bench.row(workload, own, peer, own / peer, median(assay, Rates::early) / median(jqwik, Rates::early));
        }
    }

    private static double median(List<Rates> rounds, Function<Rates, Double> rate) {
        return Bench.median(rounds.stream().map(rate).toList());
    }

    private static Rates rate(Path folder, String tool, String workload) throws IOException, InterruptedException {
        String output = Bench.measure(
                        folder,
                        List.of(
                                Bench.JAVA,
                                "-cp",
                                System.getProperty("java.class.path"),
                                Throughput.class.getName(),
                                tool,
                                workload))
                .output();
        List<Double> rates = Pattern.compile("RATE (\\S+)")
                .matcher(output)
                .results()
                .map(rate -> Double.valueOf(rate.group(1)))
                .toList();
        if (rates.size() != 2) {
            throw new IOException(output);
        }
        return new Rates(rates.get(0), rates.get(1));
    }

    private static void runHere(Class<?> tests, String workload) {
        Method test = Arrays.stream(tests.getDeclaredMethods())
                .filter(method -> method.getName().equals(workload))
                .findFirst()
                .orElseThrow();
        LauncherFactory.create()
                .execute(LauncherDiscoveryRequestBuilder.request()
                        .selectors(DiscoverySelectors.selectMethod(tests, test))
                        .build());
    }
}
