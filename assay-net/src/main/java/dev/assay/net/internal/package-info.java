/** How the network gates read, write and configure frames. */
@NullMarked
package dev.assay.net.internal;

import org.jspecify.annotations.NullMarked;
