/** The fuzz gate. */
@NullMarked
package dev.assay.fuzz.internal;

import org.jspecify.annotations.NullMarked;
