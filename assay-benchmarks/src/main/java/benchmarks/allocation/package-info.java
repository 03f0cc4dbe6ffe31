/** Whether the allocation gate counts exactly, and how long it takes. */
@NullMarked
package benchmarks.allocation;

import org.jspecify.annotations.NullMarked;
