/** What one cycle does, and what must hold after it. */
@NullMarked
package dev.assay.soak.internal.cycle;

import org.jspecify.annotations.NullMarked;
