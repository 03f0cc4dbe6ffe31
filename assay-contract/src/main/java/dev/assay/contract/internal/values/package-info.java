/** Makes valid and invalid values of shapes, from the shared generators. */
@NullMarked
package dev.assay.contract.internal.values;

import org.jspecify.annotations.NullMarked;
