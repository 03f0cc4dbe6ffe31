/** What the resilience gate makes of real servers. */
@NullMarked
package benchmarks.resilience;

import org.jspecify.annotations.NullMarked;
