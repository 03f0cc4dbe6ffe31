/** The property gate: does a claim hold for every value, and could it have failed? */
@NullMarked
package dev.assay.property;

import org.jspecify.annotations.NullMarked;
