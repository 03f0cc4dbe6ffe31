/** The load generator beside wrk, h2load and k6, against nginx on loopback. */
@NullMarked
package benchmarks.load;

import org.jspecify.annotations.NullMarked;
