/** Compares a reading, field by field, with an independent read of the same source. */
@NullMarked
package dev.assay.crosscheck;

import org.jspecify.annotations.NullMarked;
