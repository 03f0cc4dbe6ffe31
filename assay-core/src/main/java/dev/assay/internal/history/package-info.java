/** The ledger of every check that has run, and how a new run compares. */
@NullMarked
package dev.assay.internal.history;

import org.jspecify.annotations.NullMarked;
