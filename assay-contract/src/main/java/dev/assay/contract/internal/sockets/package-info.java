/** Sends and serves HTTP. */
@NullMarked
package dev.assay.contract.internal.sockets;

import org.jspecify.annotations.NullMarked;
