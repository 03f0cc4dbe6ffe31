package dev.assay.soak.internal.heap;

import static java.util.Objects.requireNonNull;

import dev.assay.internal.text.Formats;
import dev.assay.soak.internal.trend.Metric;
import dev.assay.soak.internal.trend.MetricKind;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the path that retains a growing class. */
public final class RetainingPathFinder {
    /** The most that can be mapped at once. */
    private static final long MAX_DUMP_BYTES = Integer.MAX_VALUE;

    private static final int OBJECTS_PER_LOOK_AT_CLOCK = 4096;

    private final HeapGraph graph;
    private final @Nullable ReferencePath[] routes;
    private final int[] queue;
    private final BitSet loose = new BitSet();
    private final BooleanSupplier isOutOfTime;
    private int queued;

    private RetainingPathFinder(HeapGraph graph, BooleanSupplier isOutOfTime) {
        this.graph = graph;
        this.isOutOfTime = isOutOfTime;
        this.routes = new ReferencePath[graph.slots()];
        this.queue = new int[graph.objects()];
    }

    /**
     * For each metric, how a dump holds it.
     *
     * @throws IOException if the dump is too large or cannot be read, or the time is up
     */
    public static Map<Metric, RetainedAmounts> holdings(Path dump, List<Metric> wanted, BooleanSupplier isOutOfTime)
            throws IOException {
        try (FileChannel file = FileChannel.open(dump)) {
            if (file.size() > MAX_DUMP_BYTES) {
                throw new IOException("the heap dump is larger than " + Formats.bytes(MAX_DUMP_BYTES));
            }
            return holdings(file.map(FileChannel.MapMode.READ_ONLY, 0, file.size()), wanted, isOutOfTime);
        }
    }

    static Map<Metric, RetainedAmounts> holdings(ByteBuffer dump, List<Metric> wanted, BooleanSupplier isOutOfTime)
            throws IOException {
        try {
            return new RetainingPathFinder(new HeapGraph(dump), isOutOfTime)
                    .search()
                    .amountsOf(wanted);
        } catch (IndexOutOfBoundsException | IllegalArgumentException | BufferUnderflowException e) {
            throw new IOException("the heap dump is incomplete", e);
        }
    }

    /** Breadth first, and from local variables only once all that outlives them is known. */
    private RetainingPathFinder search() throws IOException {
        ReferencePath origin = ReferencePath.origin();
        int visited = 0;
        for (HprofIndex.RootKind kind : HprofIndex.RootKind.values()) {
            graph.roots().stream()
                    .filter(root -> root.kind() == kind)
                    .forEach(root -> reach(graph.find(root.object()), origin.then(ReferenceStep.ofRoot(kind))));
            while (kind != HprofIndex.RootKind.THREAD && visited < queued) {
                if (visited % OBJECTS_PER_LOOK_AT_CLOCK == 0 && isOutOfTime.getAsBoolean()) {
                    throw new IOException("the check's timeout came before it was found");
                }
                expand(queue[visited++]);
            }
        }
        spreadLoose();
        return this;
    }

    /** Narrows the loose objects to those with no strong path, and adds all that only they hold. */
    private void spreadLoose() {
        Deque<Integer> open = new ArrayDeque<>();
        loose.stream().filter(object -> routes[object] == null).forEach(open::add);
        loose.clear();
        open.forEach(loose::set);
        while (!open.isEmpty()) {
            graph.visitReferences(open.remove(), (step, target) -> {
                if (routes[target] == null && !loose.get(target)) {
                    loose.set(target);
                    open.add(target);
                }
            });
        }
    }

    private void expand(int holder) {
        ReferencePath route = requireNonNull(routes[holder]);
        String holderClass = graph.className(holder);
        graph.visitReferences(holder, (step, target) -> {
            // A JVM makes the strings in a method when it compiles it, for as long as it finds more to compile.
            boolean literal = route.endsWith(ReferenceStep.CONSTANTS)
                    && graph.className(target).equals("java.lang.String");
            if (literal || step.equals(ReferenceStep.SOFT)) {
                loose.set(target);
            } else if (routes[target] == null) {
                // The nodes of one list or tree are all held in the same way.
                boolean sibling = !step.starts() && graph.className(target).equals(holderClass);
                reach(target, sibling ? route : route.then(step));
            }
        });
    }

    private void reach(int object, ReferencePath route) {
        if (object != HeapGraph.NONE && routes[object] == null) {
            routes[object] = route;
            queue[queued++] = object;
        }
    }

    private Map<Metric, RetainedAmounts> amountsOf(List<Metric> wanted) {
        Map<String, IntStream.Builder> byClass = new HashMap<>();
        wanted.forEach(metric -> byClass.put(metric.name(), IntStream.builder()));
        for (int object = 0; object < graph.slots(); object++) {
            IntStream.Builder objects = graph.isObject(object) ? byClass.get(graph.className(object)) : null;
            if (objects != null) {
                objects.add(object);
            }
        }
        Map<Metric, RetainedAmounts> held = new HashMap<>();
        wanted.stream().collect(Collectors.groupingBy(Metric::name)).forEach((name, measures) -> {
            int[] objects = requireNonNull(byClass.get(name)).build().toArray();
            measures.forEach(metric -> held.put(metric, holding(metric.kind(), objects)));
        });
        return held;
    }

    private RetainedAmounts holding(MetricKind kind, int[] objects) {
        Map<ReferencePath, Long> byRoute = new HashMap<>();
        long all = 0;
        long loosely = 0;
        for (int object : objects) {
            long amount = kind == MetricKind.BYTES ? graph.contentBytes(object) : 1;
            all += amount;
            loosely += loose.get(object) ? amount : 0;
            ReferencePath route = routes[object];
            if (route != null) {
                byRoute.merge(route, amount, Long::sum);
            }
        }
        Map<String, Long> byPath = new TreeMap<>();
        byRoute.forEach((route, amount) -> byPath.merge(route.toString(), amount, Long::sum));
        return new RetainedAmounts(byPath, loosely, all - loosely);
    }
}
