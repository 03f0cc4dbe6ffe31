/** What a gate implements, and what the runner gives it. */
@NullMarked
package dev.assay.internal.gate;

import org.jspecify.annotations.NullMarked;
