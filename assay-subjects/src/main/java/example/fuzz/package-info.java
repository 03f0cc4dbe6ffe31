/** Parsers with and without planted defects, and fuzz targets for them. */
@NullMarked
package example.fuzz;

import org.jspecify.annotations.NullMarked;
