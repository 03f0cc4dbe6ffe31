/** Clients and servers in any language, reached through programs that speak JSON lines. */
@NullMarked
package dev.assay.contract.internal.driver;

import org.jspecify.annotations.NullMarked;
