/** Files as Assay writes, lists and reads them. */
@NullMarked
package dev.assay.internal.files;

import org.jspecify.annotations.NullMarked;
