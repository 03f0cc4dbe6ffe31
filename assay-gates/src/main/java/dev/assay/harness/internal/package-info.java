/** The harness gate: its protocols, its judge and its controls. */
@NullMarked
package dev.assay.harness.internal;

import org.jspecify.annotations.NullMarked;
