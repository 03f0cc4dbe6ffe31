/** The loops that call a subject and read the clock, in whichever JVM holds it. */
@NullMarked
package dev.assay.bench.internal.timing;

import org.jspecify.annotations.NullMarked;
