/** The run folder, and the reports that are made from it. */
@NullMarked
package dev.assay.internal.report;

import org.jspecify.annotations.NullMarked;
