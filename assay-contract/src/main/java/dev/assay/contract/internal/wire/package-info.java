/** JSON, forms, multipart bodies and parameter styles: the protocol that OpenAPI describes. */
@NullMarked
package dev.assay.contract.internal.wire;

import org.jspecify.annotations.NullMarked;
