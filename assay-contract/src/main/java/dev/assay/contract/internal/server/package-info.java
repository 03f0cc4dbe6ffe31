/** Tests a running server against its model. */
@NullMarked
package dev.assay.contract.internal.server;

import org.jspecify.annotations.NullMarked;
