/** The bench gate. */
@NullMarked
package dev.assay.bench.internal;

import org.jspecify.annotations.NullMarked;
