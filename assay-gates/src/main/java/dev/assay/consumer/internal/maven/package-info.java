/** Stages a Maven build, and uses each module as a stranger would. */
@NullMarked
package dev.assay.consumer.internal.maven;

import org.jspecify.annotations.NullMarked;
