package dev.assay.internal.fuzzing.search;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.random.RandomGenerator;

/** Words to put into inputs: those of the dictionary, and the string constants of the methods that have run. */
final class Vocabulary {
    private final List<byte[]> dictionary;
    private final RandomGenerator random;
    private final List<BranchTable.Method> withConstants = new ArrayList<>();
    /** The constants of the methods that any input has run, and of those that the input now being mutated runs. */
    private final List<String> reached = new ArrayList<>();

    private final List<String> near = new ArrayList<>();
    private final Set<String> distinct = new HashSet<>();
    private final BitSet taken = new BitSet();
    private int methodsRead;

    Vocabulary(List<byte[]> dictionary, RandomGenerator random) {
        this.dictionary = dictionary;
        this.random = random;
    }

    /** Takes the probes of the input that is mutated next. */
    void learn(BitSet run, IntPredicate isCovered) {
        for (BranchTable.Method method : BranchProbes.TABLE.methodsFrom(methodsRead)) {
            methodsRead++;
            if (!method.constants().isEmpty()) {
                withConstants.add(method);
            }
        }
        near.clear();
        for (BranchTable.Method method : withConstants) {
            int entry = method.entryProbe();
            if (run.get(entry)) {
                near.addAll(method.constants());
            }
            if (!taken.get(entry) && isCovered.test(entry)) {
                taken.set(entry);
                method.constants().stream().filter(distinct::add).forEach(reached::add);
            }
        }
    }

    byte[] next() {
        List<String> constants = switch (random.nextInt(4)) {
            case 0 -> List.of();
            case 1 -> reached;
            default -> near;
        };
        return constants.isEmpty()
                ? Weighted.any(random, dictionary)
                : Weighted.any(random, constants).getBytes(UTF_8);
    }
}
