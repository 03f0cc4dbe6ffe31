/** Reads Smithy models, and speaks their protocols. */
@NullMarked
package dev.assay.contract.internal.smithy;

import org.jspecify.annotations.NullMarked;
