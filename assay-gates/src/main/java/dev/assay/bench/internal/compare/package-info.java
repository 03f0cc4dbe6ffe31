/** A candidate against a baseline. */
@NullMarked
package dev.assay.bench.internal.compare;

import org.jspecify.annotations.NullMarked;
