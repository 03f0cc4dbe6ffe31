/** The HTTP messages that pass between a client and a server, and the ways to carry them. */
@NullMarked
package dev.assay.contract.http;

import org.jspecify.annotations.NullMarked;
