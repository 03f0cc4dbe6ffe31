/** What is soaked: this JVM, a worker JVM, or a service. */
@NullMarked
package dev.assay.soak.internal.specimen;

import org.jspecify.annotations.NullMarked;
