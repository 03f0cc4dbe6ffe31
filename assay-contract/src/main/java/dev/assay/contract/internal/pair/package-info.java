/** Drives a real client against a server whose handler is scripted, and compares each direction on its own. */
@NullMarked
package dev.assay.contract.internal.pair;

import org.jspecify.annotations.NullMarked;
