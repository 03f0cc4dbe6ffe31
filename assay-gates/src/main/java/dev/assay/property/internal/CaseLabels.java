package dev.assay.property.internal;

import dev.assay.experiment.Doubt;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;

/** Counts the labels that a body gives to its cases. */
public final class CaseLabels {
    private static final int MAX_LABELS = 1_000;

    /** A body is a plain lambda, so its thread is the only way to reach its case. */
    private static final ThreadLocal<CaseLabels> COUNTING = new ThreadLocal<>();

    /** What a body asks of the labels of one group. */
    public interface Demand {
        /** Why the cases fall short, given how often each label was collected, and how often any was. */
        List<String> shortfalls(ToIntFunction<String> count, int total);
    }

    private record Collected(String group, String label) {}

    private final Set<String> ofCase = new HashSet<>();
    private final List<Collected> collectedInCase = new ArrayList<>();

    /** How many cases had each label. */
    private final Map<String, Integer> counts = new TreeMap<>();

    /** How many calls collected each label, and any label of each group. */
    private final Map<Collected, Integer> calls = new HashMap<>();

    private final Map<String, Integer> totals = new HashMap<>();
    private final Map<List<Object>, Supplier<List<String>>> demands = new LinkedHashMap<>();

    /** The group may be empty. */
    public static void mark(String group, String label) {
        CaseLabels labels = COUNTING.get();
        if (labels != null) {
            labels.ofCase.add(named(group, label));
        }
    }

    /** Marks the case, and counts this call for the demands of the group. */
    public static void collect(String group, String label) {
        CaseLabels labels = COUNTING.get();
        if (labels != null) {
            labels.ofCase.add(named(group, label));
            labels.collectedInCase.add(new Collected(group, label));
        }
    }

    /** Asks for something once all the cases have run. Each case may ask again, so the first of a key counts. */
    public static void demand(String group, Object key, Demand demand) {
        CaseLabels labels = COUNTING.get();
        if (labels != null) {
            labels.demands.putIfAbsent(
                    List.of(group, key),
                    () -> demand.shortfalls(
                            label -> labels.calls.getOrDefault(new Collected(group, label), 0),
                            labels.totals.getOrDefault(group, 0)));
        }
    }

    void attach() {
        COUNTING.set(this);
    }

    void detach() {
        COUNTING.remove();
    }

    void endCase(boolean counted) {
        if (ofCase.isEmpty()) {
            return;
        }
        if (counted) {
            for (Collected call : collectedInCase) {
                calls.merge(call, 1, Integer::sum);
                totals.merge(call.group(), 1, Integer::sum);
            }
            ofCase.forEach(label -> {
                if (counts.size() < MAX_LABELS || counts.containsKey(label)) {
                    counts.merge(label, 1, Integer::sum);
                }
            });
        }
        ofCase.clear();
        collectedInCase.clear();
    }

    Map<String, Integer> counts() {
        return new TreeMap<>(counts);
    }

    List<Doubt> unmetDemands() {
        return demands.values().stream()
                .flatMap(demand -> demand.get().stream())
                .distinct()
                .map(reason -> new Doubt(reason, "Give such values another weight in the generator."))
                .toList();
    }

    private static String named(String group, String label) {
        return group.isEmpty() ? label : group + ": " + label;
    }
}
