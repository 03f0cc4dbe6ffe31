/** The allocation gate. */
@NullMarked
package dev.assay.allocation.internal;

import org.jspecify.annotations.NullMarked;
