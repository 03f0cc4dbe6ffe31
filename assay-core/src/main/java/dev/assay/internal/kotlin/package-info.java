/** What Kotlin declares and Java reflection does not show, read with none of Kotlin's libraries. */
@NullMarked
package dev.assay.internal.kotlin;

import org.jspecify.annotations.NullMarked;
