/** Runs shards as an Indexed Job, and brings their run folders back. */
@NullMarked
package dev.assay.kubernetes.internal;

import org.jspecify.annotations.NullMarked;
