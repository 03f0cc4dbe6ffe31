/** Finds output that changes from run to run, or that simultaneous workers spoil. */
@NullMarked
package dev.assay.determinism;

import org.jspecify.annotations.NullMarked;
