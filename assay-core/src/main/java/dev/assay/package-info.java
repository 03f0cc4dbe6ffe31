/** What every check has in common, whatever its gate. */
@NullMarked
package dev.assay;

import org.jspecify.annotations.NullMarked;
