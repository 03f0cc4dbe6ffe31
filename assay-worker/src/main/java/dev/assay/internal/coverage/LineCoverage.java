package dev.assay.internal.coverage;

import dev.assay.internal.classpath.ClassFiles;
import dev.assay.internal.result.Exhibit;
import dev.assay.internal.text.Formats;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How many of the subject's lines have run. A nested class counts with the class around it. */
public record LineCoverage(List<OfClass> classes) {
    private static final int MOST_ROWS = 500;

    /** One top-level class, with the methods in it that were never entered. */
    public record OfClass(String name, int lines, int reached, List<String> unreached) {}

    public static LineCoverage of(List<LineTable.Place> places, BitSet reached) {
        Map<String, List<Integer>> probesByClass = IntStream.range(0, places.size())
                .boxed()
                .collect(Collectors.groupingBy(
                        probe -> places.get(probe).method().outerClass(), TreeMap::new, Collectors.toList()));
        List<OfClass> classes = new ArrayList<>();
        probesByClass.forEach((name, probes) -> {
            Map<Integer, Boolean> lines = new HashMap<>();
            List<String> unreached = new ArrayList<>();
            for (int probe : probes) {
                LineTable.Place place = places.get(probe);
                if (place.line() != LineTable.ENTRY) {
                    lines.merge(place.line(), reached.get(probe), Boolean::logicalOr);
                } else if (!reached.get(probe) && !place.method().name().matches("<clinit>|.*lambda\\$.*")) {
                    unreached.add(place.method().signature());
                }
            }
            if (!lines.isEmpty()) {
                classes.add(new OfClass(name, lines.size(), Collections.frequency(lines.values(), true), unreached));
            }
        });
        return new LineCoverage(classes);
    }

    public int lines() {
        return classes.stream().mapToInt(OfClass::lines).sum();
    }

    public int reached() {
        return classes.stream().mapToInt(OfClass::reached).sum();
    }

    /** From 0 to 1. It is not a number if the classes have no line numbers. */
    public double share() {
        return (double) reached() / lines();
    }

    public List<Exhibit> exhibits() {
        List<List<Object>> unreached = classes.stream()
                .flatMap(each -> each.unreached().stream()
                        .map(method -> List.<Object>of(ClassFiles.packageOf(each.name()), method)))
                .toList();
        return Stream.of(
                        grouped("package", each -> ClassFiles.packageOf(each.name())),
                        grouped("class", OfClass::name),
                        table("Methods never reached", List.of("package", "method"), unreached))
                .filter(exhibit -> !exhibit.rows().isEmpty())
                .toList();
    }

    /** Those with the most lines left to reach come first. */
    private Exhibit grouped(String what, Function<OfClass, String> name) {
        Map<String, LineCoverage> groups = classes.stream()
                .collect(Collectors.groupingBy(
                        name, TreeMap::new, Collectors.collectingAndThen(Collectors.toList(), LineCoverage::new)));
        return table(
                "Line coverage by " + what,
                List.of(what, "lines", "reached", "share"),
                groups.entrySet().stream()
                        .sorted(Map.Entry.comparingByValue(
                                Comparator.comparingInt(group -> group.reached() - group.lines())))
                        .map(group -> List.<Object>of(
                                group.getKey().isEmpty() ? "(unnamed)" : group.getKey(),
                                group.getValue().lines(),
                                group.getValue().reached(),
                                Formats.percent(group.getValue().share())))
                        .toList());
    }

    private static Exhibit table(String title, List<String> columns, List<List<Object>> rows) {
        return rows.size() <= MOST_ROWS
                ? Exhibit.table(title, columns, rows)
                : Exhibit.table(
                        title + " (the first " + MOST_ROWS + " of " + Formats.count(rows.size()) + ")",
                        columns,
                        rows.subList(0, MOST_ROWS));
    }
}
