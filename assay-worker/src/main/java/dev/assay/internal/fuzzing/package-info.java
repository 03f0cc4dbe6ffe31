/** A fuzzing campaign on any engine: replay, mutate, stretch, group and reduce. */
@NullMarked
package dev.assay.internal.fuzzing;

import org.jspecify.annotations.NullMarked;
