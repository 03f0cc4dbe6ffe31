/** What a run left behind, and how two such outputs differ. */
@NullMarked
package dev.assay.determinism.internal.output;

import org.jspecify.annotations.NullMarked;
