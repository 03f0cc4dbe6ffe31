/** Commands as subjects. */
@NullMarked
package dev.assay.bench.internal.program;

import org.jspecify.annotations.NullMarked;
