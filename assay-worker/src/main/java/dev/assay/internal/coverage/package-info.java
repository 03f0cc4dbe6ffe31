@NullMarked
package dev.assay.internal.coverage;

import org.jspecify.annotations.NullMarked;
