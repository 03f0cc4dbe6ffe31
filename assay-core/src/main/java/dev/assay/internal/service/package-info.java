/** Servers that Assay starts for checks. */
@NullMarked
package dev.assay.internal.service;

import org.jspecify.annotations.NullMarked;
