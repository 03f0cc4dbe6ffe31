package benchmarks.agent;

import static java.util.Objects.requireNonNull;

import benchmarks.Bench;
import dev.assay.internal.keys.ProofLevel;
import dev.assay.internal.result.ControlResult;
import dev.assay.internal.result.Result;
import dev.assay.internal.service.RunningService;
import dev.assay.internal.text.Formats;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import testkit.FakeCheck;

/**
 * What the agent costs WireMock in start-up and in throughput, and how long each gate's controls take with it. In each
 * round, a server with the agent and one without take turns under load, so that both meet the same noise. The arguments
 * are the rounds, and the pairs of turns that are measured after as many again have warmed the servers up.
 */
public final class AgentCost {
    private static final String AGENT = "subject: " + WireMockService.SUBJECT + "\ndisposable: true";
    private static final String URL = "url: " + WireMockService.ORIGIN + "/__admin/version\n";

    private static final String TURN = "connections: 8\nwaive-control: measuring\nwarm-up: 0s\nduration: 500ms\n";

    private AgentCost() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        int rounds = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 5;
        int pairs = arguments.length > 1 ? Integer.parseInt(arguments[1]) : 20;
        WireMockService wireMock = WireMockService.in("agent-cost");
        List<Double> delays = new ArrayList<>();
        List<Double> ratios = new ArrayList<>();
        Bench.header("round", "start-up, s", "with the agent", "requests a second", "with the agent", "ratio");
        for (int round = 1; round <= rounds; round++) {
            try (FakeCheck plain = wireMock.check("plain", "load", TURN + URL, "");
                    FakeCheck watched = wireMock.check("watched", "load", TURN + URL, AGENT)) {
                List<FakeCheck> sides = List.of(plain, watched);
                double[] startUp = new double[2];
                String[] urls = new String[2];
                for (int side : List.of(round % 2, 1 - round % 2)) {
                    long started = System.nanoTime();
                    RunningService service =
                            sides.get(side).context().processes().service().orElseThrow();
                    startUp[side] = (System.nanoTime() - started) / 1e9;
                    urls[side] = URL.replace(
                            "${PORT}", requireNonNull(service.variables().get("PORT")));
                    // The JIT goes on for a moment, and would slow the other's start.
                    Thread.sleep(1_000);
                }
                double[] throughput = new double[2];
                for (int pair = -pairs; pair < pairs; pair++) {
                    for (int side : List.of(pair & 1, 1 - (pair & 1))) {
                        double rate = wireMock.throughput(TURN + urls[side]);
                        throughput[side] += pair < 0 ? 0 : rate / pairs;
                    }
                }
                delays.add(startUp[1] - startUp[0]);
                ratios.add(throughput[1] / throughput[0]);
                Bench.row(round, startUp[0], startUp[1], throughput[0], throughput[1], throughput[1] / throughput[0]);
            }
        }
        Bench.header("median start-up added, s", "median throughput lost");
        Bench.row(Bench.median(delays), Formats.percent(1 - Bench.median(ratios)));

        Bench.header("gate", "seconds for all its controls", "caught in the subject");
        controls(wireMock, "load", URL + "rate: 100\nduration: 1s\np50: 100ms");
        controls(wireMock, "soak", URL + "cycles: 500");
        controls(wireMock, "contract", WireMockService.SPEC + "operations: [getVersion, getHealth]\ncases: 5");
    }

    private static void controls(WireMockService wireMock, String gate, String keys) throws IOException {
        Result result = wireMock.run(gate, gate, keys, AGENT);
        Bench.row(
                gate,
                result.controlSeconds(),
                result.proof() == ProofLevel.SUBJECT
                        ? result.controls().stream()
                                .filter(control -> control.level() == ProofLevel.SUBJECT)
                                .map(ControlResult::fault)
                                .collect(Collectors.joining("; "))
                        : result.summary());
    }
}
