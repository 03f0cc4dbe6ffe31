package dev.assay.soak.internal.heap;

import static java.util.Objects.requireNonNull;

import dev.assay.internal.text.Figures;
import dev.assay.soak.internal.trend.Kind;
import dev.assay.soak.internal.trend.Series;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the path that retains a growing class. */
public final class Retainers {
    /** The most that can be mapped at once. */
    private static final long MAX_DUMP_BYTES = Integer.MAX_VALUE;

    /** Keeps the search to a few seconds, and its own memory to a few hundred megabytes. */
    private static final int MAX_OBJECTS = 10_000_000;

    private final HeapGraph graph;
    private final @Nullable Route[] routes;
    private final int[] queue;
    private int queued;

    private Retainers(HeapGraph graph) {
        this.graph = graph;
        this.routes = new Route[graph.slots()];
        this.queue = new int[graph.objects()];
    }

    /**
     * For each series, the path that gained most between two dumps. That tells a leak from a larger cache of the same
     * class. With no earlier dump, it is the path that holds most.
     *
     * @throws IOException if a dump is too large or cannot be read
     */
    public static Map<Series, List<String>> find(Optional<Path> earlier, Path later, List<Series> growing)
            throws IOException {
        Map<Series, Map<String, Long>> before = earlier.isPresent() ? holdings(earlier.get(), growing) : Map.of();
        Map<Series, List<String>> paths = new HashMap<>();
        holdings(later, growing).forEach((series, held) -> {
            before.getOrDefault(series, Map.of()).forEach((path, amount) -> held.merge(path, -amount, Long::sum));
            String path = Collections.max(held.entrySet(), Map.Entry.comparingByValue())
                    .getKey();
            paths.put(series, path.lines().toList());
        });
        return paths;
    }

    private static Map<Series, Map<String, Long>> holdings(Path dump, List<Series> wanted) throws IOException {
        try (FileChannel file = FileChannel.open(dump)) {
            if (file.size() > MAX_DUMP_BYTES) {
                throw new IOException("the heap dump is larger than " + Figures.bytes(MAX_DUMP_BYTES));
            }
            HeapGraph graph = new HeapGraph(file.map(FileChannel.MapMode.READ_ONLY, 0, file.size()));
            if (graph.objects() > MAX_OBJECTS) {
                throw new IOException("the heap has more than " + Figures.count(MAX_OBJECTS, "object"));
            }
            return new Retainers(graph).search().tally(wanted);
        } catch (IndexOutOfBoundsException | IllegalArgumentException | BufferUnderflowException e) {
            throw new IOException("the heap dump is incomplete", e);
        }
    }

    /** Breadth first, and from local variables only once all that outlives them is known. */
    private Retainers search() {
        Route origin = Route.origin();
        int visited = 0;
        for (Hprof.RootKind kind : Hprof.RootKind.values()) {
            graph.roots().stream()
                    .filter(root -> root.kind() == kind)
                    .forEach(root -> reach(graph.find(root.object()), origin.then(Step.ofRoot(kind))));
            while (kind != Hprof.RootKind.THREAD && visited < queued) {
                expand(queue[visited++]);
            }
        }
        return this;
    }

    private void expand(int holder) {
        Route route = requireNonNull(routes[holder]);
        String holderClass = graph.className(holder);
        graph.visitReferences(holder, (step, target) -> {
            if (routes[target] == null) {
                // The nodes of one list or tree are all held in the same way.
                boolean sibling = !step.starts() && graph.className(target).equals(holderClass);
                reach(target, sibling ? route : route.then(step));
            }
        });
    }

    private void reach(int object, Route route) {
        if (object != HeapGraph.NONE && routes[object] == null) {
            routes[object] = route;
            queue[queued++] = object;
        }
    }

    private Map<Series, Map<String, Long>> tally(List<Series> wanted) {
        Map<String, Series> byClass =
                wanted.stream().collect(Collectors.toMap(Series::name, series -> series, (first, second) -> first));
        Map<Series, Map<Route, Long>> held = new HashMap<>();
        for (int index = 0; index < queued; index++) {
            int object = queue[index];
            Series series = byClass.get(graph.className(object));
            if (series != null) {
                long amount = series.kind() == Kind.BYTES ? graph.length(object) : 1;
                held.computeIfAbsent(series, added -> new HashMap<>())
                        .merge(requireNonNull(routes[object]), amount, Long::sum);
            }
        }
        Map<Series, Map<String, Long>> byText = new HashMap<>();
        held.forEach((series, amounts) -> amounts.forEach((route, amount) ->
                byText.computeIfAbsent(series, added -> new TreeMap<>()).merge(route.toString(), amount, Long::sum)));
        return byText;
    }
}
