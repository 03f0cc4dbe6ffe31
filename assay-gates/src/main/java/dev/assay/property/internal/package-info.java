/** The property gate. */
@NullMarked
package dev.assay.property.internal;

import org.jspecify.annotations.NullMarked;
