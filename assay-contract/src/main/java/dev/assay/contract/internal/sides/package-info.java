/** What a client and a server must offer to be driven through a case, in any language. */
@NullMarked
package dev.assay.contract.internal.sides;

import org.jspecify.annotations.NullMarked;
