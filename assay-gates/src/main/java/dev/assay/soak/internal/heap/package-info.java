/** Reads class histograms and heap dumps. */
@NullMarked
package dev.assay.soak.internal.heap;

import org.jspecify.annotations.NullMarked;
