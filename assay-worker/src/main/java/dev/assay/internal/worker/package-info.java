/** The worker JVM: how a gate starts one, talks to it, and reaches the user's code in it. */
@NullMarked
package dev.assay.internal.worker;

import org.jspecify.annotations.NullMarked;
