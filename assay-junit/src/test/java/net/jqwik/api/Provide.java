package net.jqwik.api;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Stands in for the annotation of this name, which Assay knows by its name alone. */
@Retention(RetentionPolicy.RUNTIME)
public @interface Provide {}
