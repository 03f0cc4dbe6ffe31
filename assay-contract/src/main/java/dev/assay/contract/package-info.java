/** Checks that a client, a server and their model agree. */
@NullMarked
package dev.assay.contract;

import org.jspecify.annotations.NullMarked;
