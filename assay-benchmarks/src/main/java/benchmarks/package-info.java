/** Measurements of Assay beside its peers. Each class with a main method is one benchmark. */
@NullMarked
package benchmarks;

import org.jspecify.annotations.NullMarked;
