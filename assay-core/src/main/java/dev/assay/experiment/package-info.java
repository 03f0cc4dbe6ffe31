/**
 * What a gate does: observe a subject, judge what it saw, and plant faults that the judge must catch. Only what the manual
 * names under "A gate of your own" is API. The rest serves Assay's own gates, and may change.
 */
@NullMarked
package dev.assay.experiment;

import org.jspecify.annotations.NullMarked;
