/** Faults planted in the subject's bytecode, each in a class loader that is then thrown away. */
@NullMarked
package dev.assay.internal.mutation;

import org.jspecify.annotations.NullMarked;
