/** What a bench check can be told. */
@NullMarked
package dev.assay.bench.internal.keys;

import org.jspecify.annotations.NullMarked;
