/** The engine for Java targets: Jazzer to mutate, and a plain worker for all else. */
@NullMarked
package dev.assay.internal.fuzzing.jvm;

import org.jspecify.annotations.NullMarked;
