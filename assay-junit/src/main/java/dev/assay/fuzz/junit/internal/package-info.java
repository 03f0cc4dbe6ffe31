@NullMarked
package dev.assay.fuzz.junit.internal;

import org.jspecify.annotations.NullMarked;
