/** Does a server keep serving an honest client while others misbehave? */
@NullMarked
package dev.assay.resilience;

import org.jspecify.annotations.NullMarked;
