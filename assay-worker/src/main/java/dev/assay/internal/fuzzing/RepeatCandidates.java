package dev.assay.internal.fuzzing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Chooses which slices of which inputs to repeat: in turn, every short slice of the seeds, and a random one of any input. */
final class RepeatCandidates {
    private static final int MAX_SYSTEMATIC = 16;
    private static final int MAX_RANDOM = 48;
    private static final int MAX_BASE = 4096;
    private static final String OPENERS = "([{";
    private static final String CLOSERS = ")]}";

    private final List<byte[]> inputs;
    private final Iterator<RepeatedInput> systematic;
    private final SplittableRandom random;
    private final Set<String> seen = new HashSet<>();
    private boolean turn;

    RepeatCandidates(List<byte[]> seeds, List<byte[]> found, long seed) {
        this.inputs = Stream.concat(seeds.stream(), found.stream())
                .filter(input -> input.length > 0)
                .map(RepeatCandidates::head)
                .toList();
        this.random = new SplittableRandom(seed);
        List<byte[]> bases = seeds.isEmpty() ? found : seeds;
        List<byte[]> shortest = bases.stream()
                .sorted(Comparator.comparingInt(input -> input.length))
                .limit(16)
                .map(RepeatCandidates::head)
                .toList();
        this.systematic = IntStream.rangeClosed(1, MAX_SYSTEMATIC)
                .boxed()
                .flatMap(length -> shortest.stream()
                        .flatMap(input -> IntStream.rangeClosed(0, Math.min(256, input.length - length))
                                .mapToObj(from -> cut(input, from, from + length))))
                .iterator();
    }

    /** Nothing once new slices have become hard to find. */
    Optional<RepeatedInput> next() {
        turn = !turn;
        for (int attempt = 0; attempt < 1_000 && !inputs.isEmpty(); attempt++) {
            RepeatedInput stretch = turn && systematic.hasNext() ? systematic.next() : drawn();
            if (seen.add(key(stretch))) {
                return Optional.of(stretch);
            }
        }
        return Optional.empty();
    }

    private RepeatedInput drawn() {
        byte[] input = inputs.get(random.nextInt(inputs.size()));
        int length = 1 + random.nextInt(Math.min(input.length, random.nextInt(4) == 0 ? MAX_RANDOM : 6));
        int from = random.nextInt(3) == 0 ? 0 : random.nextInt(input.length - length + 1);
        return cut(input, from, from + length);
    }

    /** A slice that opens a bracket is repeated with what closes it, since some code recurses only on whole input. */
    private static RepeatedInput cut(byte[] input, int from, int to) {
        List<byte[]> parts = new ArrayList<>(List.of(Arrays.copyOf(input, from), Arrays.copyOfRange(input, from, to)));
        int rest = to;
        int depth = 0;
        for (int at = from; at < input.length && (at < to || depth > 0); at++) {
            depth += OPENERS.indexOf(input[at]) >= 0 ? 1 : CLOSERS.indexOf(input[at]) >= 0 ? -1 : 0;
            if (at >= to && depth == 0) {
                parts.addAll(List.of(Arrays.copyOfRange(input, to, at), new byte[] {input[at]}));
                rest = at + 1;
            }
        }
        parts.add(Arrays.copyOfRange(input, rest, input.length));
        return new RepeatedInput(parts, 1);
    }

    /** The same slice after the same byte is most likely the same experiment. */
    private static String key(RepeatedInput stretch) {
        byte[] before = stretch.parts().get(0);
        return stretch.parts().size() + " " + (before.length == 0 ? "" : before[before.length - 1]) + " "
                + new String(stretch.parts().get(1), ISO_8859_1);
    }

    private static byte[] head(byte[] input) {
        return Arrays.copyOf(input, Math.min(input.length, MAX_BASE));
    }
}
