/** The checks of a published Java library, whichever tool built it. */
@NullMarked
package dev.assay.consumer.internal.published;

import org.jspecify.annotations.NullMarked;
