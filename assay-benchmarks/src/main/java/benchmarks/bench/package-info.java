/** How small a slowdown the bench gate sees on a busy machine, and what the history costs. */
@NullMarked
package benchmarks.bench;

import org.jspecify.annotations.NullMarked;
