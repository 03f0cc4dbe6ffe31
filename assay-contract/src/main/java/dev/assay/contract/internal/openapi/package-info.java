/** Reads OpenAPI 3.0 and 3.1 into the model. */
@NullMarked
package dev.assay.contract.internal.openapi;

import org.jspecify.annotations.NullMarked;
