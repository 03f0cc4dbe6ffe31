package dev.assay.property.junit;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Counts the values of a {@link Property} under labels, for the report and for a required share. */
public final class Statistics {
    private static final StatisticsCollector UNNAMED = label("");

    private Statistics() {}

    /** Counts one for the label that is made of these values. */
    public static void collect(@Nullable Object @Nullable ... values) {
        UNNAMED.collect(values);
    }

    /** Makes the check void unless the counts are as asked once all the cases have run. */
    public static void coverage(Consumer<StatisticsCoverage> checks) {
        UNNAMED.coverage(checks);
    }

    /** Labels that are counted apart from the others. */
    public static StatisticsCollector label(String name) {
        return new StatisticsCollector(name);
    }
}
