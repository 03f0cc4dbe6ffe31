/** The consumer gate. */
@NullMarked
package dev.assay.consumer.internal;

import org.jspecify.annotations.NullMarked;
