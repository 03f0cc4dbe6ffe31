package dev.assay.allocation.internal;

import static java.util.Objects.requireNonNull;

import dev.assay.experiment.Finding;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;

/** What a run saw: a census of each side, or else the way in which the subject failed. */
record Counts(Map<Side, Census> sides, Optional<Finding> failure) {
    static final Counts NONE = new Counts(Map.of(), Optional.empty());

    static Counts failed(Finding failure) {
        return new Counts(Map.of(), Optional.of(failure));
    }

    Counts with(Side side, Census census) {
        Map<Side, Census> all = new EnumMap<>(Side.class);
        all.putAll(sides);
        all.put(side, census);
        return new Counts(all, failure);
    }

    Census of(Side side) {
        return requireNonNull(sides.get(side));
    }
}
