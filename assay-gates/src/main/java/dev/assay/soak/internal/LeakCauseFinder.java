package dev.assay.soak.internal;

import dev.assay.internal.files.LogFolder;
import dev.assay.internal.gate.CheckContext;
import dev.assay.internal.gate.Deadline;
import dev.assay.internal.secrets.Secrets;
import dev.assay.internal.text.Formats;
import dev.assay.internal.text.Text;
import dev.assay.soak.internal.SoakObservation.Clue;
import dev.assay.soak.internal.cycle.CycleFailedException;
import dev.assay.soak.internal.heap.RetainedAmounts;
import dev.assay.soak.internal.heap.RetainingPathFinder;
import dev.assay.soak.internal.trend.Metric;
import dev.assay.soak.internal.trend.Trend;
import dev.assay.soak.internal.watched.SoakTarget;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Looks into a target for what lies behind its growth. */
final class LeakCauseFinder {
    static final String DUMP = "heap.hprof";

    /** A run that ends at its timeout still gets this long, after which a leak is reported without its path. */
    private static final Duration SEARCH_GRACE = Duration.ofSeconds(3);

    private static final int GROUPS_SHOWN = 3;
    private static final Pattern SERIAL = Pattern.compile("\\p{XDigit}{8}[\\p{XDigit}-]*|\\d+");

    private static final Clue HARMLESS = new SoakObservation.Harmless();

    /** Runs as many cycles again as there have been, and says whether it could. */
    interface Doubling {
        boolean run() throws CycleFailedException, InterruptedException;
    }

    private final CheckContext context;
    private final SoakTarget target;
    private Optional<Path> earlierHeap = Optional.empty();
    private long markedAt;

    LeakCauseFinder(CheckContext context, SoakTarget target) {
        this.context = context;
        this.target = target;
    }

    /** Keeps the heap as it was when a leak was first suspected, to see later which path has gained. */
    void markHeap(long cycle) throws CycleFailedException, IOException, InterruptedException {
        if (earlierHeap.isEmpty()) {
            earlierHeap = dump();
            markedAt = cycle;
        }
    }

    long cyclesSinceMark(long cycle) {
        return earlierHeap.isPresent() ? cycle - markedAt : 0;
    }

    Map<Metric, Clue> inspect(List<Trend> growing, long cycle, Doubling doubling)
            throws IOException, InterruptedException {
        Map<Metric, Clue> clues = new HashMap<>();
        try {
            for (Metric metric : growing.stream().map(Trend::metric).toList()) {
                if (!metric.kind().isByClass()) {
                    clues.put(
                            metric,
                            new SoakObservation.Remark(
                                    "mostly", commonest(target.inventory(metric.kind()), context.secrets())));
                }
            }
            List<Trend> classes = growing.stream()
                    .filter(trend -> trend.metric().kind().isByClass())
                    .toList();
            if (!classes.isEmpty()) {
                context.display()
                        .progress("finding what retains " + classes.get(0).metric());
                Optional<Path> heap = dump();
                if (heap.isPresent()) {
                    clues.putAll(retainers(classes, heap.get(), cycle, doubling));
                }
            }
        } catch (CycleFailedException e) {
            // The growth is reported without its clues.
        }
        return clues;
    }

    private Map<Metric, Clue> retainers(List<Trend> classes, Path heap, long cycle, Doubling doubling)
            throws IOException, InterruptedException {
        boolean keepsDump = context.settings().get(SoakGate.HEAP_DUMP);
        Map<Metric, Clue> clues = new HashMap<>();
        List<Trend> unclear = new ArrayList<>();
        for (ClassGain gain : gainsSinceMark(classes, heap, cycle)) {
            clues.put(gain.trend().metric(), gain.isHarmless() ? HARMLESS : gain.holder(keepsDump));
            if (!gain.isHarmless() && gain.mayBeOneGain()) {
                unclear.add(gain.trend());
            }
        }
        for (ClassGain gain : gainsInAnother(doubling, unclear, cycle)) {
            clues.put(gain.trend().metric(), gain.isFirmlyLevel() ? HARMLESS : gain.holder(keepsDump));
        }
        if (keepsDump && !clues.values().stream().allMatch(HARMLESS::equals)) {
            LogFolder logs = context.workspace().logs();
            logs.output().copyUnmasked(heap, logs.path().resolve(DUMP));
        }
        return clues;
    }

    /** Any leak gains in a whole doubling, even an array that is seldom replaced. In less, nothing is learnt. */
    private List<ClassGain> gainsInAnother(Doubling doubling, List<Trend> classes, long cycle)
            throws IOException, InterruptedException {
        if (classes.isEmpty()) {
            return List.of();
        }
        try {
            // The last dump will not do: in this JVM, reading it has left objects of its own.
            earlierHeap = Optional.empty();
            markHeap(cycle);
            Optional<Path> heap = doubling.run() ? dump() : Optional.empty();
            if (heap.isPresent()) {
                return gainsSinceMark(classes, heap.get(), 2 * cycle).stream()
                        .filter(gain -> gain.cycles() > 0)
                        .toList();
            }
        } catch (CycleFailedException e) {
            // The first gain stands as a leak, which may well be the cause.
        }
        return List.of();
    }

    private List<ClassGain> gainsSinceMark(List<Trend> classes, Path heap, long cycle) {
        List<Metric> wanted = classes.stream()
                .flatMap(trend -> Stream.of(trend.metric(), trend.metric().objects()))
                .distinct()
                .toList();
        try {
            Map<Metric, RetainedAmounts> before = earlierHeap.isPresent()
                    ? RetainingPathFinder.holdings(earlierHeap.get(), wanted, this::isOutOfTime)
                    : Map.of();
            Map<Metric, RetainedAmounts> after = RetainingPathFinder.holdings(heap, wanted, this::isOutOfTime);
            return classes.stream()
                    .map(trend -> ClassGain.between(before, after, trend, cyclesSinceMark(cycle)))
                    .toList();
        } catch (IOException e) {
            return classes.stream()
                    .map(trend -> ClassGain.unknown(trend, String.valueOf(e.getMessage())))
                    .toList();
        }
    }

    private boolean isOutOfTime() {
        Deadline deadline = context.deadline();
        return Thread.currentThread().isInterrupted() || deadline.overdue().compareTo(SEARCH_GRACE) > 0;
    }

    private Optional<Path> dump() throws CycleFailedException, IOException, InterruptedException {
        Path file = context.workspace().scratch("heap").resolve(DUMP);
        target.dumpHeap(file);
        return Optional.of(file).filter(Files::exists);
    }

    /** Secrets are masked first, since one would no longer be recognised with its digits replaced. */
    static String commonest(List<String> names, Secrets secrets) {
        return names.stream()
                .map(name -> Text.shortened(secrets.mask(name), 200))
                .collect(Collectors.groupingBy(LeakCauseFinder::pattern, TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .filter(group -> group.size() > names.size() / 10)
                .sorted(Comparator.comparing(group -> -group.size()))
                .limit(GROUPS_SHOWN)
                .map(group -> (Set.copyOf(group).size() == 1 ? group.get(0) : pattern(group.get(0))) + " ("
                        + Formats.count(group.size()) + ")")
                .collect(Collectors.joining("\n"));
    }

    private static String pattern(String name) {
        return SERIAL.matcher(name).replaceAll("#");
    }
}
