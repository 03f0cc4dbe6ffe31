/** The fuzz gate: its keys, its targets and its judge. */
@NullMarked
package dev.assay.fuzz.internal;

import org.jspecify.annotations.NullMarked;
