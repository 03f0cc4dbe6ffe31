/** What users configure: typed keys, their values, and where each was written. */
@NullMarked
package dev.assay.internal.settings;

import org.jspecify.annotations.NullMarked;
