package dev.assay.soak.internal;

import dev.assay.internal.result.Exhibit;
import dev.assay.soak.internal.trend.Kind;
import dev.assay.soak.internal.trend.Series;
import dev.assay.soak.internal.trend.Timeline;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The course of a run, for the report. */
final class Charts {
    private static final double MEBIBYTE = 1 << 20;
    private static final int MOST_LINES = 5;

    private Charts() {}

    static List<Exhibit> of(Observation seen) {
        Timeline timeline = seen.timeline();
        List<Series> classes = Culprits.of(seen.survey(), seen.clues()).stream()
                .filter(series -> series.kind() == Kind.OBJECTS)
                .toList();
        return Stream.of(
                        chart(
                                "Memory",
                                timeline,
                                ofKinds(timeline, Kind.HEAP, Kind.DIRECT_MEMORY, Kind.RESIDENT_MEMORY)),
                        chart(
                                "Resources",
                                timeline,
                                ofKinds(timeline, Kind.THREADS, Kind.DESCRIPTORS, Kind.PROCESSES, Kind.CLASS_LOADERS)),
                        chart("Gauges", timeline, ofKinds(timeline, Kind.GAUGE)),
                        chart("Objects of the classes that grow", timeline, classes))
                .flatMap(Optional::stream)
                .toList();
    }

    private static List<Series> ofKinds(Timeline timeline, Kind... kinds) {
        return timeline.series().stream()
                .filter(series -> List.of(kinds).contains(series.kind()))
                .sorted(Comparator.comparing(Series::kind).thenComparing(Series::name))
                .limit(MOST_LINES)
                .toList();
    }

    private static Optional<Exhibit> chart(String title, Timeline timeline, List<Series> lines) {
        if (lines.isEmpty()) {
            return Optional.empty();
        }
        List<String> columns = new ArrayList<>(List.of("cycle"));
        lines.forEach(series -> columns.add(series + (series.kind().isInBytes() ? ", MiB" : "")));
        List<List<Object>> rows = new ArrayList<>();
        for (int sample = 0; sample < timeline.samples(); sample++) {
            List<Object> row =
                    new ArrayList<>(List.of(timeline.curve(lines.get(0)).cycle(sample)));
            for (Series series : lines) {
                long value = timeline.curve(series).value(sample);
                row.add(series.kind().isInBytes() ? (Object) (Math.round(value / MEBIBYTE * 1000) / 1000.0) : value);
            }
            rows.add(row);
        }
        return Optional.of(Exhibit.chart(title, columns, rows));
    }
}
