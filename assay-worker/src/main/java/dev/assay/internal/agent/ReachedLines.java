package dev.assay.internal.agent;

import dev.assay.internal.coverage.LineCoverage;
import dev.assay.internal.coverage.LineProbes;
import dev.assay.internal.coverage.LineTable;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the line probes have seen: while the service started, and in the check that is running. */
final class ReachedLines {
    private final LineTable table = new LineTable();
    private final BitSet atStartUp = new BitSet();
    private final BitSet inCheck = new BitSet();
    private final Set<String> linesSeen = new HashSet<>();
    private final Set<String> textsGiven = new HashSet<>();

    LineTable table() {
        return table;
    }

    void endStartUp() {
        take();
        atStartUp.or(inCheck);
    }

    void startCheck() {
        LineProbes.takeHits();
        inCheck.clear();
        textsGiven.clear();
        linesSeen.clear();
        atStartUp.stream().forEach(this::see);
    }

    /** How many lines have run for the first time since the probes were last read. */
    int takeNewLines() {
        int before = linesSeen.size();
        take();
        return linesSeen.size() - before;
    }

    Map<String, Integer> takeEntries() {
        Map<String, Integer> entries = new LinkedHashMap<>();
        take().forEach((probe, count) -> table.place(probe)
                .filter(place -> place.line() == LineTable.ENTRY)
                .map(LineTable.Place::method)
                .filter(method -> !method.name().equals("<clinit>"))
                .ifPresent(method -> entries.merge(method.className() + "." + method.name(), count, Integer::sum)));
        return entries;
    }

    List<String> takeTexts() {
        return methodsRun()
                .flatMap(method -> method.texts().stream())
                .sorted()
                .filter(textsGiven::add)
                .toList();
    }

    Set<String> classesRun() {
        return methodsRun().map(LineTable.ProbedMethod::className).collect(Collectors.toSet());
    }

    LineCoverage coverage() {
        take();
        BitSet reached = (BitSet) inCheck.clone();
        reached.or(atStartUp);
        return LineCoverage.of(table.places(), reached);
    }

    private Stream<LineTable.ProbedMethod> methodsRun() {
        take();
        return inCheck.stream()
                .mapToObj(table::place)
                .flatMap(Optional::stream)
                .map(LineTable.Place::method)
                .distinct();
    }

    private Map<Integer, Integer> take() {
        Map<Integer, Integer> hits = LineProbes.takeHits();
        for (int probe : hits.keySet()) {
            if (!inCheck.get(probe)) {
                inCheck.set(probe);
                see(probe);
            }
        }
        return hits;
    }

    /** A line may have several probes, as when it holds a lambda. */
    private void see(int probe) {
        table.place(probe)
                .filter(place -> place.line() != LineTable.ENTRY)
                .ifPresent(place -> linesSeen.add(place.method().outerClass() + ":" + place.line()));
    }
}
