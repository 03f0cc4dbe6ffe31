/** The keys of the contract gate, and the model and operations that they select. */
@NullMarked
package dev.assay.contract.internal.spec;

import org.jspecify.annotations.NullMarked;
