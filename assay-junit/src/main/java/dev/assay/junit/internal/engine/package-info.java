@NullMarked
package dev.assay.junit.internal.engine;

import org.jspecify.annotations.NullMarked;
