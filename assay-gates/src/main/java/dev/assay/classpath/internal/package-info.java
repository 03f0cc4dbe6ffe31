/** The classpath gate. */
@NullMarked
package dev.assay.classpath.internal;

import org.jspecify.annotations.NullMarked;
