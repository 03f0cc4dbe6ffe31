package dev.assay.soak.internal;

import dev.assay.internal.gate.Context;
import dev.assay.internal.text.Figures;
import dev.assay.internal.text.Text;
import dev.assay.soak.internal.Observation.Clue;
import dev.assay.soak.internal.cycle.Halted;
import dev.assay.soak.internal.heap.Retainers;
import dev.assay.soak.internal.specimen.Specimen;
import dev.assay.soak.internal.trend.Series;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Looks into a specimen for what lies behind its growth. */
final class Clues {
    static final String DUMP = "heap.hprof, in the check's logs";

    private static final int GROUPS_SHOWN = 3;
    private static final Pattern SERIAL = Pattern.compile("\\p{XDigit}{8}[\\p{XDigit}-]*|\\d+");

    private final Context context;
    private final Specimen specimen;
    private Optional<Path> earlierHeap = Optional.empty();

    Clues(Context context, Specimen specimen) {
        this.context = context;
        this.specimen = specimen;
    }

    /** Keeps the heap as it was when a leak was first suspected, to see later which path has gained. */
    void markHeap() throws Halted, IOException, InterruptedException {
        if (earlierHeap.isEmpty()) {
            earlierHeap = dump();
        }
    }

    Map<Series, Clue> to(List<Series> growing) throws IOException, InterruptedException {
        Map<Series, Clue> clues = new HashMap<>();
        try {
            for (Series series : growing) {
                if (!series.kind().isByClass()) {
                    clues.put(series, new Observation.Remark("mostly", commonest(specimen.inventory(series.kind()))));
                }
            }
            List<Series> classes =
                    growing.stream().filter(series -> series.kind().isByClass()).toList();
            if (!classes.isEmpty()) {
                context.progress("finding what retains " + classes.get(0));
                Optional<Path> heap = dump();
                if (heap.isPresent()) {
                    clues.putAll(retainers(classes, heap.get()));
                }
            }
        } catch (Halted e) {
            // The growth is reported without its clues.
        }
        return clues;
    }

    /** A dump holds every secret that the subject knew, so it is kept only if it is needed or asked for. */
    private Map<Series, Clue> retainers(List<Series> classes, Path heap) throws IOException {
        Map<Series, List<String>> paths = new HashMap<>();
        String unknown = "no strong reference was found";
        try {
            paths.putAll(Retainers.find(earlierHeap, heap, classes));
        } catch (IOException e) {
            unknown = String.valueOf(e.getMessage());
        }
        boolean kept = context.settings().get(SoakGate.HEAP_DUMP) || !paths.containsKey(classes.get(0));
        if (kept) {
            Files.copy(heap, context.logs().resolve("heap.hprof"));
        }
        Map<Series, Clue> clues = new HashMap<>();
        for (Series series : classes) {
            List<String> steps = paths.get(series);
            clues.put(
                    series,
                    steps == null
                            ? new Observation.Remark("path", unknown + (kept ? ". The dump is " + DUMP : ""))
                            : new Observation.HeldBy(steps, kept));
        }
        return clues;
    }

    private Optional<Path> dump() throws Halted, IOException, InterruptedException {
        Path file = context.scratch("heap").resolve("heap.hprof");
        specimen.dumpHeap(file);
        return Optional.of(file).filter(Files::exists);
    }

    private static String commonest(List<String> names) {
        return names.stream()
                .map(name -> Text.shortened(name, 200))
                .collect(Collectors.groupingBy(Clues::pattern, TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .filter(group -> group.size() > names.size() / 10)
                .sorted(Comparator.comparing(group -> -group.size()))
                .limit(GROUPS_SHOWN)
                .map(group -> (Set.copyOf(group).size() == 1 ? group.get(0) : pattern(group.get(0))) + " ("
                        + Figures.count(group.size()) + ")")
                .collect(Collectors.joining("\n"));
    }

    private static String pattern(String name) {
        return SERIAL.matcher(name).replaceAll("#");
    }
}
