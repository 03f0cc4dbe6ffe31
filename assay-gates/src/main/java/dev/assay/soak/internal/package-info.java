/** The soak gate. */
@NullMarked
package dev.assay.soak.internal;

import org.jspecify.annotations.NullMarked;
