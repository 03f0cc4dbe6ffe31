package dev.assay.internal.fuzzing.search;

import dev.assay.internal.fuzzing.FuzzReach;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;

/** Finds the branches at which a search stopped: inputs reach them, but never take one of their ways. */
public final class UntakenBranches {
    private static final int MOST_SHOWN = 40;

    private final BranchTrace trace = new BranchTrace();
    private final BitSet taken = new BitSet();

    /** Call it after each input. */
    public void count() {
        trace.take();
        taken.or(trace.probes());
    }

    /** Those with the most code behind them come first. */
    public List<FuzzReach.Stop> in(Predicate<String> isSubject) {
        List<FuzzReach.Stop> stops = new ArrayList<>();
        for (BranchTable.Method method : BranchProbes.TABLE.methodsFrom(0)) {
            List<BranchTable.Branch> branches = isSubject.test(method.className()) ? method.branches() : List.of();
            for (int index = 0; index < branches.size(); index++) {
                BranchTable.Branch branch = branches.get(index);
                int ways = waysTaken(branch);
                if (ways > 0 && ways < branch.ways()) {
                    long behind = branches.subList(index + 1, branches.size()).stream()
                            .takeWhile(next -> waysTaken(next) == 0)
                            .count();
                    String name = method.className() + "." + method.name();
                    stops.add(new FuzzReach.Stop(name, branch.line(), ways, branch.ways(), (int) behind));
                }
            }
        }
        return stops.stream()
                .sorted(Comparator.comparingInt(stop -> stop.waysTaken() - stop.ways() - 2 * stop.branchesBehind()))
                .limit(MOST_SHOWN)
                .toList();
    }

    private int waysTaken(BranchTable.Branch branch) {
        return taken.get(branch.firstProbe(), branch.firstProbe() + branch.ways())
                .cardinality();
    }
}
