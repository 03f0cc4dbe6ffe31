/** The runner, which alone gives verdicts. */
@NullMarked
package dev.assay.internal.run;

import org.jspecify.annotations.NullMarked;
