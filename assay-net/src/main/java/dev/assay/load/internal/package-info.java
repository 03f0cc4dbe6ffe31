/** The load gate. */
@NullMarked
package dev.assay.load.internal;

import org.jspecify.annotations.NullMarked;
