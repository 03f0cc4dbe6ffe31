/** The benchmark of the determinism gate. */
@NullMarked
package benchmarks.determinism;

import org.jspecify.annotations.NullMarked;
