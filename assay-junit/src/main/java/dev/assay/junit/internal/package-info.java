/** How JUnit tests reach the runner, and how a worker gets back into a test. */
@NullMarked
package dev.assay.junit.internal;

import org.jspecify.annotations.NullMarked;
