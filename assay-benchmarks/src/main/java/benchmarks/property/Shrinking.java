package benchmarks.property;

import benchmarks.Bench;
import example.property.Challenge;
import java.util.List;
import java.util.stream.LongStream;

/** Runs each problem of the Shrinking Challenge from 100 seeds, or as many as the argument says. */
public final class Shrinking {
    private Shrinking() {}

    public static void main(String[] arguments) {
        int seeds = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 100;
        Bench.header("problem", "minimal result", "seeds that reach it", "mean evaluations", "Hypothesis, published");
        for (Challenge<?> challenge : Challenge.all()) {
            List<Challenge.Ending> endings =
                    LongStream.range(0, seeds).mapToObj(challenge::run).toList();
            Bench.row(
                    challenge.name(),
                    "`" + challenge.minimal() + "`",
                    endings.stream()
                            .filter(ending -> ending.value().equals(challenge.minimal()))
                            .count(),
                    endings.stream()
                            .mapToInt(Challenge.Ending::evaluations)
                            .average()
                            .orElseThrow(),
                    challenge.hypothesis().isPresent() ? challenge.hypothesis().getAsInt() : "");
        }
    }
}
