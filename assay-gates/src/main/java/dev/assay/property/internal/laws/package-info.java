/** The ready-made laws, and how they show and compare values. */
@NullMarked
package dev.assay.property.internal.laws;

import org.jspecify.annotations.NullMarked;
