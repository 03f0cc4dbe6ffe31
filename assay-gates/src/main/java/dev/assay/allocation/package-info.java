/** Does one call allocate more than its budget? */
@NullMarked
package dev.assay.allocation;

import org.jspecify.annotations.NullMarked;
