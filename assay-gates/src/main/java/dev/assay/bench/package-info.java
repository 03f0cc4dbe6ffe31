/** Compares speed with a baseline, or holds it to budgets. */
@NullMarked
package dev.assay.bench;

import org.jspecify.annotations.NullMarked;
