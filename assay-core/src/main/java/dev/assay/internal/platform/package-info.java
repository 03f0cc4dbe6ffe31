/** The one place that knows which operating system this is. */
@NullMarked
package dev.assay.internal.platform;

import org.jspecify.annotations.NullMarked;
