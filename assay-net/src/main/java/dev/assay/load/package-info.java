/** Puts a service under load, and judges its latency, throughput, errors, CPU and memory. */
@NullMarked
package dev.assay.load;

import org.jspecify.annotations.NullMarked;
