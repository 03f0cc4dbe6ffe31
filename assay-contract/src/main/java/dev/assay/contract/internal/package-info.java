/** The contract gate. */
@NullMarked
package dev.assay.contract.internal;

import org.jspecify.annotations.NullMarked;
