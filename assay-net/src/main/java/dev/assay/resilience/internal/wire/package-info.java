/** Connections and protocols at the level of bytes, so that a client can break their rules. */
@NullMarked
package dev.assay.resilience.internal.wire;

import org.jspecify.annotations.NullMarked;
