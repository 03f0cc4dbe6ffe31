package dev.assay.soak.internal.specimen;

import dev.assay.soak.internal.trend.Kind;
import dev.assay.soak.internal.trend.Series;
import org.jspecify.annotations.Nullable;

/** The object that the control leaks. Each holds the one before it. */
public record Planted(@Nullable Planted previous) {
    public static final Series SERIES = new Series(Kind.OBJECTS, Planted.class.getName());

    /** No object is smaller, unless headers are compact. */
    public static final int BYTES = 16;
}
