/** Runs a property's cases, shrinks its failures, and plants mutants for it to catch. */
@NullMarked
package dev.assay.property.internal;

import org.jspecify.annotations.NullMarked;
