/** The command line. */
@NullMarked
package dev.assay.cli.internal;

import org.jspecify.annotations.NullMarked;
