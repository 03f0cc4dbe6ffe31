/** Java code as a subject, in JVMs of its own. */
@NullMarked
package dev.assay.bench.internal.fork;

import org.jspecify.annotations.NullMarked;
