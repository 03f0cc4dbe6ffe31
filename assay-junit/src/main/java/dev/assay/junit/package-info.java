/** Runs checks from JUnit Jupiter tests. */
@NullMarked
package dev.assay.junit;

import org.jspecify.annotations.NullMarked;
