package dev.assay.internal.choice;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Passes that replace, move and reorder whole values. */
final class Trees {
    private static final int BRANCHES_TRIED = 16;
    private static final int SWAPS_TRIED = 12;
    private static final int SMALL_TREE = 24;

    private Trees() {}

    /** Replaces a value by a part of it that is of the same kind. */
    static void hoist(Search search) {
        for (int index = 0; index < search.best().spans().size(); index++) {
            Trace trace = search.best();
            Span span = trace.spans().get(index);
            if (parts(trace, span).anyMatch(part -> search.improves(trace.replacing(span, trace.slice(part))))) {
                index--;
            }
        }
    }

    /** Replaces each value that took several choices by the simplest of its kind. */
    static void reset(Search search) {
        for (int index = 0; index < search.best().spans().size(); index++) {
            Trace trace = search.best();
            Span span = trace.spans().get(index);
            if (span.length() > 1 && !span.isElement() && !search.improves(trace.replacing(span))) {
                flatten(search, span);
            }
        }
    }

    /** Puts values of the same kind in order of simplicity. */
    static void order(Search search) {
        for (int index = 0; index < search.best().spans().size(); index++) {
            int tried = 0;
            for (int later = index + 1; later < search.best().spans().size() && tried < SWAPS_TRIED; later++) {
                Trace trace = search.best();
                Span first = trace.spans().get(index);
                Span second = trace.spans().get(later);
                if (canSwap(first, second) && (!first.isElement() || first.parent() == second.parent())) {
                    tried++;
                    if (!Arrays.equals(trace.slice(first), trace.slice(second))) {
                        search.improves(trace.swapping(first, second));
                    }
                }
            }
        }
    }

    /** Takes an earlier alternative, with the choices that the present one made. */
    static void lowerBranch(Search search, int position) {
        Trace trace = search.best();
        if (trace.value(position) > BRANCHES_TRIED) {
            Descent.from(trace.value(position), search, branch -> rebranched(trace, position, branch, true));
            return;
        }
        for (long branch = 0; branch < trace.value(position); branch++) {
            if (search.improves(rebranched(trace, position, branch, true))) {
                return;
            }
        }
    }

    /** Takes any other alternative at its simplest, since a later one may need fewer choices. */
    static void switchBranches(Search search) {
        Trace trace = search.best();
        for (int position = 0; position < trace.size(); position++) {
            long last = trace.is(position, Domain.Role.BRANCH)
                    ? trace.domain(position).max()
                    : -1;
            for (long branch = 0; branch <= Math.min(last, BRANCHES_TRIED); branch++) {
                if (search.improves(rebranched(trace, position, branch, false))) {
                    return;
                }
            }
        }
    }

    /** Cuts a small tree down and moves a subtree in one step, where neither change fails by itself. */
    static void rearrange(Search search) {
        Trace trace = search.best();
        List<Span> nodes = nodes(trace);
        if (nodes.size() > SMALL_TREE) {
            return;
        }
        Stream<Edit> cuts = nodes.stream()
                .flatMap(node -> Stream.concat(
                        Stream.of(trace.replacing(node)),
                        parts(trace, node).map(part -> trace.replacing(node, trace.slice(part)))));
        Set<Recording> seen = new HashSet<>();
        Iterator<Edit> starts = Stream.concat(cuts, swaps(trace)).iterator();
        while (starts.hasNext()) {
            Optional<Trace> start = search.preview(starts.next()).filter(cut -> seen.add(cut.recording()));
            if (start.isPresent() && swaps(start.get()).anyMatch(search::improves)) {
                return;
            }
        }
    }

    private static Stream<Edit> swaps(Trace trace) {
        List<Span> nodes = nodes(trace);
        Set<Integer> indices = nodes.stream().map(Span::index).collect(Collectors.toSet());
        List<Span> movable = trace.spans().stream()
                .filter(span -> indices.contains(span.index()) || (span.length() == 1 && !nodes.isEmpty()))
                .toList();
        return movable.stream()
                .flatMap(first -> movable.stream()
                        .filter(second -> canSwap(first, second))
                        .map(second -> trace.swapping(first, second)));
    }

    /** The values of every kind that is found inside itself. */
    private static List<Span> nodes(Trace trace) {
        Set<Integer> recursive = trace.spans().stream()
                .filter(span -> parts(trace, span).findAny().isPresent())
                .map(Span::label)
                .collect(Collectors.toSet());
        return trace.spans().stream()
                .filter(span -> recursive.contains(span.label()))
                .toList();
    }

    private static Stream<Span> parts(Trace trace, Span span) {
        return span.isElement()
                ? Stream.empty()
                : trace.descendants(span).stream()
                        .filter(part -> part.label() == span.label() && part.length() < span.length());
    }

    private static boolean canSwap(Span first, Span second) {
        return first.label() == second.label() && first.end() <= second.start() && first.index() < second.index();
    }

    /** Keeps the shape of a value, and makes all that it holds simplest. */
    private static void flatten(Search search, Span span) {
        Trace trace = search.best();
        long[] values = trace.copy();
        for (int position = span.start(); position < span.end(); position++) {
            if (!trace.is(position, Domain.Role.MORE) && !trace.is(position, Domain.Role.BRANCH)) {
                values[position] = trace.domain(position).simplest();
            }
        }
        search.improves(Edit.of(values));
    }

    private static Edit rebranched(Trace trace, int position, long branch, boolean keepChoices) {
        Span around = trace.spans().get(0);
        for (Span span : trace.spans()) {
            around = span.start() <= position && position < span.end() ? span : around;
        }
        if (position >= around.end()) {
            return trace.with(position, branch);
        }
        long[] own = trace.slice(around);
        own[position - around.start()] = branch;
        return trace.replacing(around, keepChoices ? own : Arrays.copyOf(own, position - around.start() + 1));
    }
}
