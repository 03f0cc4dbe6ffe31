/** The one way in which Assay starts, watches and ends processes. */
@NullMarked
package dev.assay.internal.process;

import org.jspecify.annotations.NullMarked;
