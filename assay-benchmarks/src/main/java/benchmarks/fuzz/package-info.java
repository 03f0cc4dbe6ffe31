/** Assay's fuzz gate beside plain Jazzer. */
@NullMarked
package benchmarks.fuzz;

import org.jspecify.annotations.NullMarked;
