/** Joins the model to Java code by reflection. It uses none of the subject's serialisers, so it shares none of their bugs. */
@NullMarked
package dev.assay.contract.internal.binding;

import org.jspecify.annotations.NullMarked;
