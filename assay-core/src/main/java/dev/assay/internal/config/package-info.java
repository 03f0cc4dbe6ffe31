/** From a file, flags or system properties to the checks that will run. */
@NullMarked
package dev.assay.internal.config;

import org.jspecify.annotations.NullMarked;
