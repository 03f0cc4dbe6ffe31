/** A relay between a client and a server, in which faults of the network are planted. */
@NullMarked
package dev.assay.internal.relay;

import org.jspecify.annotations.NullMarked;
