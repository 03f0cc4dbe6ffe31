/** How each kind of value is made from choices. */
@NullMarked
package dev.assay.gen.internal;

import org.jspecify.annotations.NullMarked;
