/** The engine for Java targets: workers that search, replay, and measure coverage. */
@NullMarked
package dev.assay.internal.fuzzing.jvm;

import org.jspecify.annotations.NullMarked;
