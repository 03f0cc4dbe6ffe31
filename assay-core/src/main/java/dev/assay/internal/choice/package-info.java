/** The recorded choices behind every generated value, and the shrinker that edits them. */
@NullMarked
package dev.assay.internal.choice;

import org.jspecify.annotations.NullMarked;
