/** Repeats a cycle, and names what grows. */
@NullMarked
package dev.assay.soak;

import org.jspecify.annotations.NullMarked;
