/** Operations, shapes and values, in no format: readers make them and protocols carry them. */
@NullMarked
package dev.assay.contract.internal.model;

import org.jspecify.annotations.NullMarked;
