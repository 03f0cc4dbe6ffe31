/** What a run leaves behind. These records are the formats of the run folder. */
@NullMarked
package dev.assay.internal.result;

import org.jspecify.annotations.NullMarked;
