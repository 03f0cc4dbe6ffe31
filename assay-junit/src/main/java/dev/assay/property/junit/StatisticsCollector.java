package dev.assay.property.junit;

import dev.assay.internal.text.Formats;
import dev.assay.internal.text.Text;
import dev.assay.property.internal.CaseLabels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One group of the labels of {@link Statistics}. */
public final class StatisticsCollector {
    private final String name;

    StatisticsCollector(String name) {
        this.name = name;
    }

    public StatisticsCollector collect(@Nullable Object @Nullable ... values) {
        CaseLabels.collect(name, labelOf(values));
        return this;
    }

    public void coverage(Consumer<StatisticsCoverage> checks) {
        CaseLabels.demand(name, checks, (count, total) -> {
            List<String> shortfalls = new ArrayList<>();
            checks.accept(values -> new Count(labelOf(values), count.applyAsInt(labelOf(values)), total, shortfalls));
            return shortfalls;
        });
    }

    /** Java passes a bare null in place of the array. */
    private static String labelOf(@Nullable Object @Nullable [] values) {
        return values == null
                ? "null"
                : Arrays.stream(values).map(String::valueOf).collect(Collectors.joining(" "));
    }

    private record Count(String label, int times, int total, List<String> shortfalls)
            implements StatisticsCoverage.CoverageChecker {
        @Override
        public void count(Predicate<? super Integer> wanted) {
            require(wanted.test(times));
        }

        @Override
        public void percentage(Predicate<? super Double> wanted) {
            require(wanted.test(100.0 * times / Math.max(1, total)));
        }

        private void require(boolean holds) {
            if (!holds) {
                shortfalls.add(Formats.count(times) + " of " + Formats.count(total, "value") + " had the label "
                        + Text.quoted(label) + ", which its coverage check does not accept");
            }
        }
    }
}
