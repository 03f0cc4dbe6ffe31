/** What the engine must know of a project, whichever tool builds it. */
@NullMarked
package dev.assay.mutation.internal.jvm.project;

import org.jspecify.annotations.NullMarked;
