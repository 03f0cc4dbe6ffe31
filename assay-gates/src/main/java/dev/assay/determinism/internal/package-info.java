/** The determinism gate. */
@NullMarked
package dev.assay.determinism.internal;

import org.jspecify.annotations.NullMarked;
