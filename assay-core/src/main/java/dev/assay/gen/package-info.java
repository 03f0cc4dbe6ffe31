/** Generators of test values, which shrink and replay with no extra code. */
@NullMarked
package dev.assay.gen;

import org.jspecify.annotations.NullMarked;
