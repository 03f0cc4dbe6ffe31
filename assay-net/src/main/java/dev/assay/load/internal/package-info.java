/** The load gate: its keys, and the course of a run. */
@NullMarked
package dev.assay.load.internal;

import org.jspecify.annotations.NullMarked;
