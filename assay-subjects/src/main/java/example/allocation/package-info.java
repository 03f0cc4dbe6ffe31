/** Calls whose allocations are known from their source, with the default object layout. */
@NullMarked
package example.allocation;

import org.jspecify.annotations.NullMarked;
