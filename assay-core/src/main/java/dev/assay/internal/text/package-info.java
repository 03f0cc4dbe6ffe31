/** Text for people and for files: escaping, figures, JSON and hashes. */
@NullMarked
package dev.assay.internal.text;

import org.jspecify.annotations.NullMarked;
