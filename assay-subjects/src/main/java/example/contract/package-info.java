/** A service with a client and a server that speak a binary protocol of their own. */
@NullMarked
package example.contract;

import org.jspecify.annotations.NullMarked;
