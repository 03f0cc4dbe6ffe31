/** Installs a package to a scratch place, and uses it from outside its tree. */
@NullMarked
package dev.assay.consumer;

import org.jspecify.annotations.NullMarked;
