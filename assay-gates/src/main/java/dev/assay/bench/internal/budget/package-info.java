/** A candidate against fixed limits. */
@NullMarked
package dev.assay.bench.internal.budget;

import org.jspecify.annotations.NullMarked;
