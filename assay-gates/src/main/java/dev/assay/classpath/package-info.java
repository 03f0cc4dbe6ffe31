/** Finds classes that have different bytes in two places on a class path. */
@NullMarked
package dev.assay.classpath;

import org.jspecify.annotations.NullMarked;
