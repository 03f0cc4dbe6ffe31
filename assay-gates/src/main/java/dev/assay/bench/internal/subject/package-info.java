/** What is measured, and where its earlier versions come from. */
@NullMarked
package dev.assay.bench.internal.subject;

import org.jspecify.annotations.NullMarked;
