package benchmarks.bench;

import benchmarks.Bench;
import dev.assay.internal.classpath.ClassPath;
import dev.assay.internal.files.Folders;
import dev.assay.internal.result.Result;
import dev.assay.junit.Assay;
import example.bench.Churn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** A Java method that computes for about 20 microseconds, through JUnit. */
final class LambdaContest implements Contest {
    private static final String JMH_SOURCE = """
            package peer;
            import org.openjdk.jmh.annotations.*;
            @State(Scope.Thread)
            public class Peer {
              @Param("0") int rounds;
              int usual = %d;
              @Benchmark public long baseline() { return example.bench.Churn.rounds(usual); }
              @Benchmark public long candidate() { return example.bench.Churn.rounds(rounds); }
            }
            """.formatted(Lambdas.ROUNDS);
    private static final String JMH_POM = """
            <project><modelVersion>4.0.0</modelVersion><groupId>peer</groupId><artifactId>peer</artifactId>
            <version>0</version><dependencies><dependency><groupId>org.openjdk.jmh</groupId>
            <artifactId>jmh-generator-annprocess</artifactId><version>1.37</version></dependency></dependencies></project>
            """;
    private static final int JMH_FORKS = 2;

    private final Path folder = Bench.folder("bench-lambda");
    private final Path jmh = folder.resolveSibling("bench-jmh");

    LambdaContest() throws IOException, InterruptedException {
        if (!Files.exists(jmh.resolve("classes/META-INF/BenchmarkList"))) {
            Folders.writeAtomically(jmh.resolve("pom.xml"), JMH_POM);
            Folders.writeAtomically(jmh.resolve("Peer.java"), JMH_SOURCE);
            Contest.require(
                    jmh,
                    "mvn",
                    "-B",
                    "-q",
                    "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:copy-dependencies");
            Contest.require(
                    jmh,
                    Bench.JAVA + "c",
                    "-cp",
                    jmhClassPath(),
                    "-processorpath",
                    jmhJars(),
                    "-d",
                    "classes",
                    "Peer.java");
        }
    }

    @Override
    public String peer() {
        return "JMH";
    }

    @Override
    public Result assay(boolean slower, int seed) throws IOException {
        Path out = folder.resolve("run-" + seed);
        LauncherFactory.create()
                .execute(LauncherDiscoveryRequestBuilder.request()
                        .selectors(DiscoverySelectors.selectMethod(
                                Lambdas.class, slower ? "slower" : "unchanged", Assay.class))
                        .configurationParameters(
                                Map.of("assay.out", out.toString(), "assay.seed", "" + seed, "assay.history", "off"))
                        .build());
        return Bench.report(out).checks().get(0);
    }

    /** Each fork warms up for one iteration and measures four. Its start-up comes on top of the time given. */
    @Override
    public double peer(boolean slower, double seconds) throws IOException, InterruptedException {
        String iteration = Math.round(seconds * 1000 / (2 * JMH_FORKS * 5)) + "ms";
        Contest.require(
                jmh,
                "setsid",
                "-w",
                Bench.JAVA,
                "-cp",
                jmhClassPath(),
                "org.openjdk.jmh.Main",
                "-bm",
                "avgt",
                "-tu",
                "ns",
                "-f",
                "" + JMH_FORKS,
                "-wi",
                "1",
                "-i",
                "4",
                "-w",
                iteration,
                "-r",
                iteration,
                "-p",
                "rounds=" + (slower ? Lambdas.MORE_ROUNDS : Lambdas.ROUNDS),
                "-rf",
                "csv",
                "-rff",
                "peer.csv");
        return Contest.ratioIn(jmh.resolve("peer.csv"), 4);
    }

    private String jmhJars() throws IOException {
        return ClassPath.joined(Folders.files(jmh.resolve("target/dependency")));
    }

    private String jmhClassPath() throws IOException {
        return "classes:" + jmhJars() + ":" + ClassPath.sourceOf(Churn.class).orElseThrow();
    }
}
