/** Work whose cost is known, for the bench gate. */
@NullMarked
package example.bench;

import org.jspecify.annotations.NullMarked;
