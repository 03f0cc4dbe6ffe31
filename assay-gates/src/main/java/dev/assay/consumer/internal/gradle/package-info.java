/** Publishes a Gradle project to a scratch repository, and resolves it from there. */
@NullMarked
package dev.assay.consumer.internal.gradle;

import org.jspecify.annotations.NullMarked;
