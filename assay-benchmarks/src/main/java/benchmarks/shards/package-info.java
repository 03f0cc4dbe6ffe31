/** What sharding gains, and what merging costs. */
@NullMarked
package benchmarks.shards;

import org.jspecify.annotations.NullMarked;
