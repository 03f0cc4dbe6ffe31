/** Benchmarks of the generators, the shrinker and the property gate's control. */
@NullMarked
package benchmarks.property;

import org.jspecify.annotations.NullMarked;
