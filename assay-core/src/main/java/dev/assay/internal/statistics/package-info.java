/** Estimates with their uncertainty, as the measuring gates share them. */
@NullMarked
package dev.assay.internal.statistics;

import org.jspecify.annotations.NullMarked;
