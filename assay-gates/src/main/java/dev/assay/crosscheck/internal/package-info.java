/** The crosscheck gate. */
@NullMarked
package dev.assay.crosscheck.internal;

import org.jspecify.annotations.NullMarked;
