/** Cycles and servers that leak, and sound ones that look as if they might. */
@NullMarked
package example.soak;

import org.jspecify.annotations.NullMarked;
