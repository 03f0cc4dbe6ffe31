/** What a tree of processes uses: CPU time, memory, descriptors and threads. */
@NullMarked
package dev.assay.internal.sampling;

import org.jspecify.annotations.NullMarked;
