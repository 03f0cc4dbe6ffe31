package dev.assay.allocation.internal;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What one side allocates.
 *
 * @param means per call; a program that counts for itself may give only one
 * @param trace the detail, which only a worker gives
 */
record Census(Map<Unit, BigDecimal> means, Optional<Trace> trace) {
    /** Cutting every mean at the same place keeps the difference between two that recur exact. */
    private static final int DECIMALS = 12;

    static Census of(Trace trace) {
        Map<Unit, BigDecimal> means = new EnumMap<>(Unit.class);
        for (Unit unit : Unit.values()) {
            BigDecimal total = BigDecimal.valueOf(trace.total(unit));
            means.put(unit, total.divide(BigDecimal.valueOf(trace.calls()), DECIMALS, RoundingMode.DOWN));
        }
        return new Census(means, Optional.of(trace));
    }

    BigDecimal mean(Unit unit) {
        return requireNonNull(means.get(unit));
    }

    /** {@code 3 objects and 96 bytes}. */
    String describe() {
        return Stream.of(Unit.values())
                .filter(means::containsKey)
                .map(unit -> unit.of(mean(unit)))
                .collect(Collectors.joining(" and "));
    }
}
