/** Benchmarks of the soak gate. */
@NullMarked
package benchmarks.soak;

import org.jspecify.annotations.NullMarked;
