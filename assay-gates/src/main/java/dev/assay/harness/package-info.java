/** Runs a test program in any language, and judges what it prints. */
@NullMarked
package dev.assay.harness;

import org.jspecify.annotations.NullMarked;
