/** The engine for binaries that were built for libFuzzer. */
@NullMarked
package dev.assay.fuzz.internal.libfuzzer;

import org.jspecify.annotations.NullMarked;
