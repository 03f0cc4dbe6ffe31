/** Feeds mutated bytes to code, guided by its coverage. */
@NullMarked
package dev.assay.fuzz;

import org.jspecify.annotations.NullMarked;
