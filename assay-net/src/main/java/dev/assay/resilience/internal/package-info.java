/** The resilience gate. */
@NullMarked
package dev.assay.resilience.internal;

import org.jspecify.annotations.NullMarked;
