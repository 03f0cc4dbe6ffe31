/** Asks the user's own Gradle how it would run a project's tests. */
@NullMarked
package dev.assay.mutation.internal.jvm.gradle;

import org.jspecify.annotations.NullMarked;
