/** Class paths as users write them, and which of their classes are the subject. */
@NullMarked
package dev.assay.internal.classpath;

import org.jspecify.annotations.NullMarked;
