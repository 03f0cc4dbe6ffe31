package dev.assay.internal.choice;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Passes that change several choices at once, for failures that depend on how values relate. */
final class Pairs {
    /** How many later choices each one is paired with. */
    private static final int REACH = 6;

    private Pairs() {}

    static boolean canLower(Trace trace, int position) {
        return isWhole(trace, position) && !trace.isSimplest(position);
    }

    static void lowerEqualValues(Search search) {
        Trace start = search.best();
        Map<List<Object>, List<Integer>> groups = IntStream.range(0, start.size())
                .filter(position -> canLower(start, position)
                        || (start.is(position, Domain.Role.REAL) && !start.isSimplest(position)))
                .boxed()
                .collect(Collectors.groupingBy(
                        position -> List.of(start.domain(position).role(), start.value(position)),
                        LinkedHashMap::new,
                        Collectors.toList()));
        for (List<Integer> group : groups.values()) {
            Trace trace = search.best();
            if (group.size() > 1 && trace.size() == start.size()) {
                lowerAsOne(search, trace, group);
            }
        }
    }

    /** Keeps the difference between two numbers. */
    static void lowerTogether(Search search) {
        forEachPair(search, (first, second) -> {
            Trace trace = search.best();
            long distance = trace.domain(first).distance(trace.value(first));
            long other = trace.domain(second).distance(trace.value(second));
            if (Math.abs(distance - other) > Math.max(16, distance >>> 4) || other == 0) {
                return;
            }
            Descent.from(distance, search, lower -> shifted(trace, first, lower, second, 1));
        });
    }

    /** Keeps the sum of two numbers, even where it has overflowed. */
    static void moveValue(Search search) {
        forEachPair(search, (first, second) -> {
            Trace trace = search.best();
            if (trace.is(first, Domain.Role.NUMBER)) {
                long distance = trace.domain(first).distance(trace.value(first));
                Descent.from(distance, search, lower -> shifted(trace, first, lower, second, -1));
            }
        });
    }

    /** Lowers a number by one and raises the next to a bound, as when they are the digits of a larger one. */
    static void borrow(Search search) {
        for (int position = 0; position + 1 < search.best().size(); position++) {
            Trace trace = search.best();
            int first = position;
            if (!trace.isSimplest(position)
                    && Stream.of(Domain.Role.NUMBER, Domain.Role.BRANCH)
                            .anyMatch(role -> trace.is(first, role) && trace.is(first + 1, role))) {
                long[] values = trace.copy();
                values[position] =
                        Values.towards(trace, position, trace.domain(position).distance(values[position]) - 1);
                values[position + 1] = Long.MAX_VALUE;
                search.improves(Edit.of(values));
            }
        }
    }

    /** Overflows as the subject's arithmetic would, if the domain is all of a primitive type. */
    static long wrapped(long value, Domain domain) {
        long count = domain.max() - domain.min() + 1;
        boolean wraps = domain.min() == -domain.max() - 1 && count != 0;
        return wraps ? domain.min() + Math.floorMod(value - domain.min(), count) : value;
    }

    private static void lowerAsOne(Search search, Trace trace, List<Integer> group) {
        int first = group.get(0);
        Function<Long, Edit> allSetTo = value -> {
            long[] values = trace.copy();
            group.forEach(position -> values[position] = value);
            return Edit.of(values);
        };
        if (trace.is(first, Domain.Role.REAL)) {
            Stream.of(0.0, 1.0, Math.rint(Reals.real(trace.value(first))))
                    .forEach(plain -> search.improves(allSetTo.apply(Reals.bits(plain))));
            return;
        }
        if (trace.value(first) < 0 && search.improves(allSetTo.apply(-(trace.value(first) + 1)))) {
            return;
        }
        Descent.from(
                trace.domain(first).distance(trace.value(first)),
                search,
                distance -> allSetTo.apply(Values.towards(trace, first, distance)));
    }

    private static Edit shifted(Trace trace, int first, long distance, int second, int direction) {
        long[] values = trace.copy();
        values[first] = Values.towards(trace, first, distance);
        values[second] =
                wrapped(values[second] + direction * (values[first] - trace.value(first)), trace.domain(second));
        return Edit.of(values);
    }

    private static void forEachPair(Search search, BiConsumer<Integer, Integer> action) {
        for (int first = 0; first < search.best().size(); first++) {
            int paired = 0;
            for (int second = first + 1; second < search.best().size() && paired < REACH; second++) {
                Trace trace = search.best();
                if (!canLower(trace, first)) {
                    break;
                }
                if (trace.is(second, trace.domain(first).role())) {
                    paired++;
                    action.accept(first, second);
                }
            }
        }
    }

    private static boolean isWhole(Trace trace, int position) {
        return trace.is(position, Domain.Role.NUMBER) || trace.is(position, Domain.Role.CHARACTER);
    }
}
