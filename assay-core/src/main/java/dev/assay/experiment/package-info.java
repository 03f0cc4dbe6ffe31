/** What a gate does: observe a subject, judge what it saw, and plant faults that the judge must catch. */
@NullMarked
package dev.assay.experiment;

import org.jspecify.annotations.NullMarked;
