/** Reads an observation against the budgets. Nothing here has an effect. */
@NullMarked
package dev.assay.load.internal.judge;

import org.jspecify.annotations.NullMarked;
