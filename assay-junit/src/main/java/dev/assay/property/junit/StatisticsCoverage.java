package dev.assay.property.junit;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What {@link Statistics} counted in a finished run. */
public interface StatisticsCoverage {
    CoverageChecker check(@Nullable Object @Nullable ... values);

    /** How often one label was collected. */
    interface CoverageChecker {
        void count(Predicate<? super Integer> wanted);

        /** From 0 to 100, of all that its group counted. */
        void percentage(Predicate<? super Double> wanted);
    }
}
