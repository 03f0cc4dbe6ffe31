/** Subjects for the property gate, sound and with planted defects. */
@NullMarked
package example.property;

import org.jspecify.annotations.NullMarked;
