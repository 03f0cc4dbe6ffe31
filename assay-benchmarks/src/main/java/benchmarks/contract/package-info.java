/** Measures the contract gate. */
@NullMarked
package benchmarks.contract;

import org.jspecify.annotations.NullMarked;
