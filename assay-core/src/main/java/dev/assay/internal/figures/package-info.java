/** Programs that measure themselves and print their figures as JSON. */
@NullMarked
package dev.assay.internal.figures;

import org.jspecify.annotations.NullMarked;
