@NullMarked
package dev.assay.internal.fuzzing.search;

import org.jspecify.annotations.NullMarked;
