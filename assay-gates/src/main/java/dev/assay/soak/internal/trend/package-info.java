/** Levels sampled over a run, and whether they grow with the cycles. */
@NullMarked
package dev.assay.soak.internal.trend;

import org.jspecify.annotations.NullMarked;
