/** The benchmark of the classpath gate. */
@NullMarked
package benchmarks.classpath;

import org.jspecify.annotations.NullMarked;
